import type { GrantInput } from '#agents';
import {
  authorOf,
  decide,
  evolve,
  type PolicyCommand,
  type PolicyEvent,
  type Workspace,
} from '#policy';
import { Mistakes, type Path } from '../format/mistakes.js';
import type { Pace } from '../pace.js';
import type { ConfigurationChangeView } from '../views.js';

export type Change = Omit<ConfigurationChangeView, 'subject'>;

export const stricter = (change: string): Change => ({
  change,
  effect: 'stricter',
  applies: 'now',
});
export const neutral = (change: string): Change => ({ change, effect: 'neutral', applies: 'now' });
export function looser(change: string, applies: Change['applies'] = 'publish'): Change {
  return { change, effect: 'looser', applies };
}

/** Something that the file describes: where it does, and what a plan calls it. */
export interface Subject {
  path: Path;
  name: string;
}

/** A copy of the workspace on which the policy's own commands are tried, one after another. */
export class Draft {
  readonly events: PolicyEvent[] = [];
  readonly changes: ConfigurationChangeView[] = [];
  readonly notes: string[] = [];
  readonly mistakes = new Mistakes();
  /** Bound arguments, to be checked against the tools' schemas. */
  readonly bindings: { path: Path; grant: GrantInput }[] = [];

  constructor(
    readonly workspace: Workspace,
    private readonly member: string,
    readonly prunes: boolean,
    readonly pace: Pace,
  ) {}

  /** The events that a command would lead to. A refusal is noted as a mistake. */
  allows({ path }: Subject, command: PolicyCommand): PolicyEvent[] | undefined {
    try {
      return decide(this.workspace, command, authorOf(this.workspace, this.member));
    } catch (error) {
      return this.mistakes.take(path, error);
    }
  }

  /** False if the command was refused. The changes count only if it leads to an event. */
  try(subject: Subject, command: PolicyCommand, ...changes: Change[]): boolean {
    const { name } = subject;
    const events = this.allows(subject, command);
    if (!events) return false;
    const dated = { at: new Date(), actor: `member:${this.member}` };
    for (const event of events) evolve(this.workspace, { ...event, ...dated });
    this.events.push(...events);
    if (events.length > 0) this.changes.push(...changes.map((one) => ({ subject: name, ...one })));
    return true;
  }

  /** Removes what the file leaves out, but only if that was asked for. */
  prune(name: string, command: PolicyCommand, change: Change): void {
    if (this.prunes) this.try({ path: [], name }, command, change);
    else this.notes.push(`Kept, though not in the file: ${name}. Pruning would ${change.change}.`);
  }
}

export function within({ path, name }: Subject, ...steps: Path): Subject {
  return { path: [...path, ...steps], name };
}

/** What widens and what narrows from one set to the next. */
export function compare<Item>(before: readonly Item[], after: readonly Item[]) {
  const [was, is] = [new Set(before), new Set(after)];
  return {
    added: [...is].filter((item) => !was.has(item)),
    dropped: [...was].filter((item) => !is.has(item)),
  };
}

/** The change, if there is anything to name in it. */
export function naming(names: string[], change: (list: string) => Change): Change[] {
  return names.length > 0 ? [change(names.join(', '))] : [];
}
