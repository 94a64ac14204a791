import { fileURLToPath } from 'node:url';
import { Injectable } from '@nestjs/common';
import { actorOf, type MemberPrincipal } from '#api';
import { Cluster, Database } from '#database';
import { EventLog, Fold, Snapshots, type Recorded } from '#event-log';
import {
  authorOf,
  decide,
  emptyWorkspace,
  evolve,
  policyStream,
  SYSTEM,
  type Author,
  type Event,
  type PolicyCommand,
  type PolicyEvent,
  type Workspace,
} from '#policy';
import { inBackground } from '#runtime';

const DIRECTORY_STREAM = 'workspaces';
const POLICY_CODE = fileURLToPath(new URL('.', import.meta.resolve('#policy')));

/** A member, or the operator or Countersign itself acting in one workspace. */
export type Changer = MemberPrincipal | { kind: 'operator' | 'system'; workspace: string };
export type PolicyListener<Result> = (workspace: Workspace, events: PolicyEvent[]) => Result;

/** Every workspace's policy, folded in memory. */
@Injectable()
export class Policies {
  private readonly directory: Fold<Set<string>, Event<'WorkspaceRegistered'>>;
  private readonly folds = new Map<string, Fold<Workspace, PolicyEvent>>();
  private readonly snapshots: Snapshots;
  private readonly listeners: PolicyListener<void>[] = [];
  private readonly followUps: PolicyListener<Promise<unknown>>[] = [];

  constructor(
    private readonly log: EventLog,
    database: Database,
    cluster: Cluster,
  ) {
    this.snapshots = new Snapshots(database, POLICY_CODE);
    this.directory = new Fold(log, {
      stream: DIRECTORY_STREAM,
      initial: new Set(),
      evolve: (ids, { workspace }) => void ids.add(workspace),
    });
    cluster.onReconnect(() => {
      for (const fold of this.folds.values()) inBackground('read a policy', fold.refresh());
    });
  }

  /** The ids of all workspaces, oldest first. */
  async ids(): Promise<string[]> {
    return [...(await this.directory.refresh())];
  }

  async first(): Promise<string | undefined> {
    const [id] = this.directory.version > 0 ? this.directory.state : await this.ids();
    return id;
  }

  async exists(id: string): Promise<boolean> {
    return this.directory.state.has(id) || (await this.directory.refresh()).has(id);
  }

  /** A workspace is found only once it is registered, so a half-made one is never seen. */
  async register(id: string, actor: string): Promise<void> {
    await this.directory.change(id, actor, () => [{ type: 'WorkspaceRegistered', data: {} }]);
  }

  /** False if there is a workspace already. This one then stays unseen. */
  async registerFirst(id: string): Promise<boolean> {
    const events = await this.directory.change(id, 'system', (ids) =>
      ids.size === 0 ? [{ type: 'WorkspaceRegistered', data: {} }] : [],
    );
    return events.length > 0;
  }

  /** The policy with every change that has been acknowledged, on any node. */
  current(id: string): Promise<Workspace> {
    return this.foldOf(id).refresh();
  }

  /** It may be behind the log: act on it only with an append that is guarded by its version. */
  cached(id: string): Workspace {
    return this.foldOf(id).state;
  }

  /** Resolves once the change is durable, shows in `cached`, and has been followed up. */
  async change(
    by: Changer,
    command: PolicyCommand | ((workspace: Workspace, by: Author) => PolicyEvent[]),
  ): Promise<PolicyEvent[]> {
    const fold = this.foldOf(by.workspace);
    const actor = by.kind === 'member' ? actorOf(by) : by.kind;
    const events = await fold.change(by.workspace, actor, (workspace) => {
      const author = by.kind === 'member' ? authorOf(workspace, by.id) : SYSTEM;
      return typeof command === 'function'
        ? command(workspace, author)
        : decide(workspace, command, author);
    });
    if (events.length === 0) return events;
    const followUps = this.followUps.map((followUp) => followUp(fold.state, events));
    for (const followUp of followUps) inBackground('follow up a change', followUp);
    await Promise.allSettled(followUps);
    return events;
  }

  /** Hears of changes from any node, as this node folds them. */
  onChange(listener: PolicyListener<void>): void {
    this.listeners.push(listener);
  }

  /** Runs on the node that made a change, before it answers. A sweep must back it up. */
  followUp(work: PolicyListener<Promise<unknown>>): void {
    this.followUps.push(work);
  }

  private foldOf(id: string): Fold<Workspace, PolicyEvent> {
    const known = this.folds.get(id);
    if (known) return known;
    const stream = policyStream(id);
    const fold: Fold<Workspace, PolicyEvent> = new Fold(this.log, {
      stream,
      initial: emptyWorkspace(id),
      evolve,
      snapshots: this.snapshots,
      onChange: (events: Recorded<PolicyEvent>[]) => {
        for (const listener of this.listeners) listener(fold.state, events);
      },
    });
    this.folds.set(id, fold);
    this.log.watch(stream, () => inBackground('read a policy', fold.refresh()));
    return fold;
  }
}
