import { Query, QueryHandler } from '@nestjs/cqrs';
import {
  Flag,
  Nested,
  OneOf,
  pageFrom,
  PageInput,
  positionAfter,
  Text,
  type MemberPrincipal,
  type Page,
} from '#api';
import { CallList } from '#calls';
import { Database } from '#database';
import { EventLog, type Recorded } from '#event-log';
import { Refusal, type CallEvent } from '#policy';
import { isId } from '#runtime';
import { People, Policies } from '#workspaces';
import { demandOf } from '../auditors.js';
import { PolicyHistory } from '../past/policy-history.js';
import { Checkpoints } from '../sealing/checkpoints.js';
import { Teller, ToldEventView } from '../telling/teller.js';
import { FROM, isWithin, rangeIn, TO, type TimeRange } from '../time-range.js';
import { Acts } from './acts.js';
import { policyAbout, SUBJECT_KINDS, type Subject } from './subjects.js';

const optional = { optional: true };

export class TimelineInput extends PageInput {
  @Text('A tool, by the name that agents use.', optional) tool?: string;
  @Text("An agent's id.", optional) agent?: string;
  @Text("A connection's id.", optional) connection?: string;
  @Text("A member's id, or the random id that the log has for a visitor.", optional)
  person?: string;
  @Text('Your own id for a visitor.', optional) visitor?: string;
  @Text(FROM, optional) from?: string;
  @Text(TO, optional) to?: string;
  @Flag('Whether the request of each call is listed. The default is true.', {
    optional: true,
    inQuery: true,
  })
  calls: boolean = true;
  @OneOf('Which come first. The default is `oldest`.', ['oldest', 'newest'], optional)
  order?: 'oldest' | 'newest';
}

export class TimelineEventView extends ToldEventView {
  @Nested("With a call's request: its decisions and its outcome, up to `to`.", ToldEventView, {
    list: true,
  })
  afterwards!: ToldEventView[];
}

/** What a reader wants to know of a call, without the steps of its sending. */
const TURNS = new Set<string>([
  'CallApproved',
  'CallConsented',
  'CodeAccepted',
  'CallHeldAgain',
  'CallDenied',
  'CallExpired',
  'CallCancelled',
  'CallFinished',
  'CallResolved',
] satisfies CallEvent['type'][]);

export class GetTimeline extends Query<Page<TimelineEventView>> {
  constructor(
    readonly by: MemberPrincipal,
    readonly input: TimelineInput,
  ) {
    super();
  }
}

interface Window extends TimeRange {
  /** Positions, both left out. */
  after: number;
  before: number;
  isFalling: boolean;
  limit: number;
}

@QueryHandler(GetTimeline)
export class GetTimelineHandler {
  constructor(
    private readonly policies: Policies,
    private readonly people: People,
    private readonly log: EventLog,
    private readonly database: Database,
    private readonly history: PolicyHistory,
    private readonly checkpoints: Checkpoints,
    private readonly callList: CallList,
    private readonly acts: Acts,
    private readonly teller: Teller,
  ) {}

  async execute({ by, input }: GetTimeline): Promise<Page<TimelineEventView>> {
    demandOf(this.policies, by, 'audit.read');
    const { workspace } = by;
    const subject = await this.subjectIn(workspace, input);
    const isFalling = input.order === 'newest';
    const cursor = positionAfter(input);
    const [after = 0, before = Number.MAX_SAFE_INTEGER] = isFalling ? [0, cursor] : [cursor];
    const window = { ...rangeIn(input), after, before, isFalling, limit: input.limit + 1 };
    const history = await this.history.events(workspace);
    const policy = (subject ? policyAbout(history, subject) : history).filter(
      ({ position, at }) => position > after && position < before && isWithin(window, at),
    );
    const others = await this.outsideThePolicy(workspace, subject, input.calls, window);
    const nearest = isFalling ? policy.slice(-window.limit) : policy.slice(0, window.limit);
    const events = [...nearest, ...others].sort((a, b) => a.position - b.position);
    if (isFalling) events.reverse();
    const { items, next } = pageFrom(events, input.limit, ({ position }) => position);
    const later = await this.turnsOf(items, window);
    const told = await this.teller.tell(workspace, history, [...items, ...later]);
    const turns = told.splice(items.length);
    const afterwardsOf = ({ type, stream }: ToldEventView): ToldEventView[] =>
      type === 'CallRequested' ? turns.filter((turn) => turn.stream === stream) : [];
    return { items: told.map((one) => ({ ...one, afterwards: afterwardsOf(one) })), next };
  }

  private async turnsOf(events: Recorded[], range: TimeRange): Promise<Recorded[]> {
    const calls = events.filter(({ type }) => type === 'CallRequested');
    if (calls.length === 0) return [];
    const all = await this.log.readStreams(calls.map(({ stream }) => stream));
    return all.filter(({ type, at }) => TURNS.has(type) && isWithin(range, at));
  }

  private async subjectIn(workspace: string, input: TimelineInput): Promise<Subject | undefined> {
    const { visitor } = input;
    const subjects = SUBJECT_KINDS.flatMap((kind) =>
      input[kind] ? { kind, id: input[kind] } : [],
    );
    if (subjects.length + (visitor ? 1 : 0) > 1)
      throw new Refusal(
        'invalid',
        'invalid_input',
        'Give one of tool, agent, connection, person and visitor.',
      );
    if (!visitor) {
      const [subject] = subjects;
      if (!subject || (subject.kind === 'tool' ? /^[\w-]+$/.test(subject.id) : isId(subject.id)))
        return subject;
      const expected = subject.kind === 'tool' ? 'the name that agents use' : 'an id';
      throw new Refusal('invalid', 'invalid_input', `${subject.kind} must be ${expected}.`);
    }
    const id = await this.people.find(workspace, 'visitor', visitor);
    if (id) return { kind: 'person', id };
    throw new Refusal(
      'unknown',
      'visitor_unknown',
      'No such visitor, or they are erased. Check the id.',
    );
  }

  private async outsideThePolicy(
    workspace: string,
    subject: Subject | undefined,
    withCalls: boolean,
    window: Window,
  ): Promise<Recorded[]> {
    const sources = [
      ...(withCalls
        ? [{ model: this.callList, from: 'calls', stream: `'call-' || id`, at: 'requested_at' }]
        : []),
      ...(subject?.kind === 'person'
        ? [{ model: this.acts, from: 'acts', stream: 'stream', at: 'at' }]
        : []),
    ];
    // The tables are indexed by position, and checkpoints tell which positions a time lies between.
    const { start, end } = await this.checkpoints.around(workspace, window);
    const events: Recorded[] = [];
    for (const { model, from, stream, at } of sources) {
      await model.catchUpBriefly();
      const rows = await this.database.query<{ position: string; stream: string }>(
        `select position, ${stream} as stream from ${from}
         where workspace = $1 and ${subject?.kind ?? 'workspace'} = $2
           and position > $3 and position <= $4 and ${at} between $5 and $6
         order by position ${window.isFalling ? 'desc' : 'asc'} limit $7`,
        workspace,
        subject?.id ?? workspace,
        Math.max(window.after, start?.position ?? 0),
        Math.min(window.before - 1, end?.position ?? Infinity),
        window.from ?? '-infinity',
        window.to ?? 'infinity',
        window.limit,
      );
      const positions = new Set(rows.map(({ position }) => Number(position)));
      const found = await this.log.readStreams([...new Set(rows.map((row) => row.stream))]);
      events.push(...found.filter(({ position }) => positions.has(position)));
    }
    return events;
  }
}
