import type { Recorded } from '#event-log';
import type { CallEvent, CallRequest, Grounds, Needs, Reason } from '#policy';
import type { PolicyRecord } from '../past/policy-history.js';
import { narrowed, toolsNamed } from '../timeline/narrow.js';

export const STEP_KINDS = [
  'listing',
  'confirmation',
  'mode',
  'grant',
  'publish',
  'rule',
  'guardrail',
  'restriction',
  'plan',
  'request',
  'approval',
  'run',
  'afterwards',
] as const;
export type StepKind = (typeof STEP_KINDS)[number];

export interface Step {
  kind: StepKind;
  event: Recorded;
}

type Decided = Grounds & { reason?: Reason; needs?: Needs };

const CALL_STEPS: Partial<Record<CallEvent['type'], StepKind>> = {
  CallRequested: 'request',
  CallApproved: 'approval',
  CallConsented: 'approval',
  CallDenied: 'approval',
  CodeAccepted: 'approval',
  CodeRejected: 'approval',
  CallExpired: 'approval',
  CallHeldAgain: 'restriction',
  CallCancelled: 'restriction',
  CallStarted: 'run',
  CallFinished: 'run',
  CallResolved: 'run',
};

/** The topics of the policy's history that hold all that can bear on a call. */
export function topicsOf(events: Recorded<CallEvent>[]): string[] {
  const { agent, connection, person } = events[0]!.data as CallRequest;
  const parties = person ? [agent, connection, person.id] : [agent, connection];
  const types = [...Object.keys(CAUSES), 'CallsStopped', 'StopLifted'];
  return [...parties, ...rulesIn(decisionsIn(events)), ...types];
}

/** The events that decided a call, and its own, in the order in which they happened. */
export function stepsOf(
  history: readonly PolicyRecord[],
  events: Recorded<CallEvent>[],
  plans: Recorded[],
): Step[] {
  const request = events[0]!.data as CallRequest;
  const decided = events.findLast(isByThePolicy)!;
  const known = history.filter(({ position }) => position < decided.position);
  return [
    ...ratchetSteps(known, request),
    ...furtherSteps(known, request, decisionsIn(events)),
    ...steps('plan', plans),
    ...events.map((event): Step => ({ kind: CALL_STEPS[event.type] ?? 'afterwards', event })),
  ].sort((a, b) => a.event.position - b.event.position);
}

function decisionsIn(events: Recorded<CallEvent>[]): Decided[] {
  return events.map(({ data }) => ({
    ...(data as Decided),
    ...('decision' in data && data.decision),
  }));
}

function rulesIn(decisions: Decided[]): string[] {
  return decisions.flatMap(({ rules = [] }) => rules.map(({ rule }) => rule));
}

function isByThePolicy({ type, data }: CallEvent): boolean {
  return type === 'CallCancelled' ? data.reason !== 'withdrawn' : 'policyVersion' in data;
}

/** Of each kind, what stood when the agent was published and everything since, as the ratchet has it. */
function ratchetSteps(history: PolicyRecord[], request: CallRequest): Step[] {
  const tool = toolsNamed(history, request.tool).find(
    (one) => one.connection === request.connection,
  );
  const ofTool = tool ? history.flatMap((event) => narrowed(event, tool) ?? []) : [];
  const isAgents = ({ data }: PolicyRecord): boolean =>
    'agent' in data && data.agent === request.agent;
  const ofAgent = history.filter(isAgents);
  const publishes = ofAgent.filter((event) => event.type === 'AgentPublished');
  const before = publishes.filter(({ version }) => version <= request.policyVersion);
  const published = before.at(-1)?.version ?? 0;
  // A republish takes in neither the draft's grants nor its mode.
  const drafted = before.findLast(({ data }) => data.withDraft)?.version ?? 0;

  const ofType = (...types: string[]): PolicyRecord[] =>
    ofTool.filter(({ type }) => types.includes(type));
  const confirmations = since(ofType('ToolsConfirmed'), published);
  const modes = ofAgent.filter(({ data }) => 'mode' in data || 'hold' in data);
  return [
    ...steps(
      'listing',
      since(ofType('ToolsListed'), confirmations[0]?.version ?? request.policyVersion),
    ),
    ...steps('confirmation', confirmations),
    ...steps('mode', since(modes, drafted)),
    ...steps('grant', since(ofType('ToolsGranted', 'ToolsRevoked').filter(isAgents), drafted)),
    ...steps(
      'publish',
      publishes.filter(({ version }) => version === drafted || version >= published),
    ),
    ...steps(
      'restriction',
      ofType('ToolsSwitched').filter(({ version }) => version > published),
    ),
  ];
}

/** What the call's own record points to: rules, consent, a stop, a plan, a person who left. */
function furtherSteps(history: PolicyRecord[], request: CallRequest, decisions: Decided[]): Step[] {
  const rules = new Set(rulesIn(decisions));
  const reasons = new Set(decisions.map(({ reason }) => reason));
  const asksConsent = decisions.some(({ needs }) => needs?.consent);
  const near = history.filter((event) => concerns(event, request));
  const guardrails = near.filter(({ data }) => asksConsent && 'guardrail' in data);
  const causes = near.filter(
    (event) =>
      CAUSES[event.type]?.some((reason) => reasons.has(reason)) && isTimely(event, request),
  );
  return [
    ...steps(
      'rule',
      history.filter(({ data }) => 'rule' in data && rules.has(data.rule)),
    ),
    ...steps(
      'guardrail',
      lastOfEach(guardrails, ({ data }) => 'member' in data),
    ),
    ...steps(
      'restriction',
      lastOfEach(causes, ({ type }) => type),
    ),
    ...steps('restriction', reasons.has('stopped') ? standingStops(near) : []),
  ];
}

/** It names no agent, connection or person but the call's own. */
function concerns({ data }: PolicyRecord, request: CallRequest): boolean {
  const { agent, connection, member, person } = data as Partial<Record<string, string>>;
  const parties = [request.agent, request.connection, request.person?.id];
  return [agent, connection, member, person].every((id) => !id || parties.includes(id));
}

function standingStops(events: PolicyRecord[]): PolicyRecord[] {
  const stops = new Map<string, PolicyRecord>();
  for (const event of events)
    if (event.type === 'CallsStopped') stops.set(event.data.stop, event);
    else if (event.type === 'StopLifted') stops.delete(event.data.stop);
  return [...stops.values()];
}

function lastOfEach(
  events: PolicyRecord[],
  keyOf: (event: PolicyRecord) => unknown,
): PolicyRecord[] {
  return [...new Map(events.map((event) => [keyOf(event), event])).values()];
}

/** The events that can lie behind a reason. */
const CAUSES: Partial<Record<PolicyRecord['type'], Reason[]>> = {
  ListingLapsed: ['listing_lapsed'],
  WorkspacePlanSet: ['plan_limit'],
  PersonDisconnected: ['sign_in_required'],
  AgentChanged: ['not_granted'],
  AgentRemoved: ['not_granted'],
  ConnectionChanged: ['not_granted'],
  ConnectionRemoved: ['not_granted'],
  MemberRemoved: ['not_granted'],
  PersonErased: ['not_granted'],
};

/** A call that loses its grant had it when it was made. */
function isTimely({ type, version, data }: PolicyRecord, { policyVersion }: CallRequest): boolean {
  if (!CAUSES[type]?.includes('not_granted')) return true;
  const narrowsAccess = ['users', 'owners', 'availability', 'openToAssistants'].some(
    (key) => key in data,
  );
  return version > policyVersion && (narrowsAccess || !type.endsWith('Changed'));
}

/** The last event up to a version, and all after it. */
function since(events: PolicyRecord[], version: number): PolicyRecord[] {
  const last = events.findLastIndex((event) => event.version <= version);
  return events.slice(Math.max(0, last));
}

function steps(kind: StepKind, events: Recorded[]): Step[] {
  return events.map((event) => ({ kind, event }));
}
