import type { GrantOptions } from '../agents/grants.js';
import { known, type Dated, type Event } from '../event.js';
import { missingRoles, type Needs } from '../review/needs.js';
import type { Reason } from '../review/reasons.js';
import type { Decision, Grounds, ReviewRequest } from '../review/decision.js';

export const CALL_STATUSES = [
  'refused',
  'waiting',
  'approved',
  'running',
  'succeeded',
  'failed',
  'denied',
  'expired',
  'cancelled',
  'outcome_unknown',
] as const;
export type CallStatus = (typeof CALL_STATUSES)[number];

export const WAITS = ['review', 'consent', 'code'] as const;
export type Wait = (typeof WAITS)[number];

export interface CallRequest extends Omit<ReviewRequest, 'facts'> {
  connection: string;
  /** Of the tool as the vendor listed it then. */
  fingerprint: string;
  /** The arguments that were filled from the pass. */
  bound?: GrantOptions['bind'];
  /** Digests of what is stored beside the log. A refusal's result explains it to the model. */
  arguments: string;
  result?: string;
  /** The pass's values, if a rule reads them or may come to. */
  values?: string;
  policyVersion: number;
  decision: Decision;
  expiresAt?: string;
  /** The span of a request that was held, for the worker to go on from. */
  traceparent?: string;
}

/** `note` is the digest of a note. `plan` is the plan whose approval this call draws on. */
type Verdict = { note?: string; plan?: string };
export type Ending = 'succeeded' | 'failed' | 'outcome_unknown';

export type CallEvent =
  | Event<'CallRequested', CallRequest>
  | Event<'CallApproved', Verdict & { by: string; role?: string }>
  | Event<'CallConsented', Verdict>
  | Event<'CodeRejected'>
  | Event<'CodeAccepted'>
  | Event<'CallDenied', Verdict & { reason: Reason }>
  | Event<'CallExpired'>
  | Event<'CallCancelled', Grounds & { reason: Reason; policyVersion?: number }>
  | Event<
      'CallHeldAgain',
      Grounds & {
        reason: Reason;
        needs: Needs;
        policyVersion: number;
        expiresAt: string;
        /** The members whose approvals no longer count. */
        lapsed?: string[];
      }
    >
  // `decision` is the worker's own. A call that runs at once starts on that of its request.
  | Event<'CallStarted', { node: string; policyVersion: number; decision?: Decision }>
  | Event<'CallerLeft'>
  | Event<'CallFinished', { status: Ending; reason?: Reason; result?: string; durationMs?: number }>
  | Event<'CallResolved', Verdict & { status: 'succeeded' | 'failed' }>
  | Event<'OutcomeCollected'>
  | Event<'CallRead', { parts: ('arguments' | 'result')[] }>;

export interface Call {
  id: string;
  version: number;
  request: CallRequest;
  status: CallStatus;
  reason: Reason;
  needs?: Needs;
  /** What the rules made of it when it was last decided. */
  rules?: Grounds['rules'];
  approvers: string[];
  /** The roles that its approvers had when they approved. */
  approverRoles: string[];
  consented: boolean;
  codeAccepted: boolean;
  wrongCodes: number;
  /** Each note is stored under the version of the event that carries its digest. */
  notes: { version: number; actor: string; at: Date }[];
  /** The node that claimed it. */
  node?: string;
  hasResult: boolean;
  /** Its outcome is kept for a caller who asks again. */
  uncollected: boolean;
  requestedAt: Date;
  /** When the last thing that it waited for was given or denied. */
  decidedAt?: Date;
  updatedAt: Date;
  expiresAt?: Date;
  durationMs?: number;
}

const STREAM_PREFIX = 'call-';

export function callStream(callId: string): string {
  return STREAM_PREFIX + callId;
}

export function callIdOf(stream: string): string | undefined {
  return stream.startsWith(STREAM_PREFIX) ? stream.slice(STREAM_PREFIX.length) : undefined;
}

export function foldCall(id: string, events: readonly Dated<CallEvent>[]): Call | undefined {
  let call: Call | undefined;
  for (const event of events) call = evolveCall(id, call, event);
  return call;
}

/** Folds in place. */
export function evolveCall(id: string, earlier: Call | undefined, event: Dated<CallEvent>): Call {
  if (event.type === 'CallRequested') return requested(id, event.data, event.at);
  const call = known(earlier);
  const { status } = call;
  call.version++;
  apply(call, event);
  if ('note' in event.data && event.data.note)
    call.notes.push({ version: call.version, actor: event.actor, at: event.at });
  if (call.status === 'waiting' && waitingFor(call).length === 0) call.status = 'approved';
  if (status === 'waiting' && (call.status === 'approved' || call.status === 'denied'))
    call.decidedAt = event.at;
  if (call.status !== status) call.updatedAt = event.at;
  return call;
}

function requested(id: string, request: CallRequest, at: Date): Call {
  const { decision, expiresAt } = request;
  const isHeld = decision.review === 'hold';
  return {
    id,
    version: 1,
    request,
    status: isHeld ? 'waiting' : decision.review === 'run' ? 'approved' : 'refused',
    reason: decision.reason,
    needs: isHeld ? decision.needs : undefined,
    rules: decision.rules,
    approvers: [],
    approverRoles: [],
    consented: false,
    codeAccepted: false,
    wrongCodes: 0,
    notes: [],
    node: undefined,
    hasResult: request.result !== undefined,
    uncollected: isHeld,
    requestedAt: at,
    updatedAt: at,
    expiresAt: expiresAt ? new Date(expiresAt) : undefined,
    durationMs: undefined,
  };
}

function apply(call: Call, { type, data }: Exclude<CallEvent, { type: 'CallRequested' }>): void {
  const end = (status: CallStatus, reason: Reason = call.reason): void => {
    call.status = status;
    call.reason = reason;
  };
  switch (type) {
    case 'CallApproved':
      call.approvers.push(data.by);
      if (data.role) call.approverRoles = [...call.approverRoles, data.role];
      return;
    case 'CallConsented':
      call.consented = true;
      return;
    case 'CodeRejected':
      call.wrongCodes++;
      return;
    case 'CodeAccepted':
      call.codeAccepted = true;
      return;
    case 'CallDenied':
      return end('denied', data.reason);
    case 'CallExpired':
      return end('expired', 'expired');
    case 'CallCancelled':
      call.rules = data.rules;
      return end('cancelled', data.reason);
    case 'CallHeldAgain':
      if (data.lapsed) dropApprovals(call, data.lapsed);
      call.needs = data.needs;
      call.rules = data.rules;
      call.expiresAt = new Date(data.expiresAt);
      return end('waiting', data.reason);
    case 'CallStarted':
      call.node = data.node;
      return end('running');
    case 'CallerLeft':
      call.uncollected = true;
      return;
    case 'CallFinished':
      call.hasResult = data.result !== undefined;
      call.durationMs = data.durationMs;
      call.uncollected ||= data.status === 'outcome_unknown';
      return end(data.status, data.reason ?? call.request.decision.reason);
    case 'CallResolved':
      return end(data.status, 'settled');
    case 'OutcomeCollected':
      call.uncollected = false;
      return;
    case 'CallRead':
      return;
  }
}

function dropApprovals(call: Call, members: string[]): void {
  const stays = call.approvers.map((member) => !members.includes(member));
  call.approvers = call.approvers.filter((_, index) => stays[index]);
  call.approverRoles = call.approverRoles.filter((_, index) => stays[index]);
}

/** What is still missing of `needs`. */
export function unmet(call: Call, needs: Needs): Wait[] {
  const missing = {
    review:
      call.approvers.length < needs.approvals || missingRoles(needs, call.approverRoles).length > 0,
    consent: needs.consent && !call.consented,
    code: needs.code && !call.codeAccepted,
  };
  return WAITS.filter((wait) => missing[wait]);
}

export function waitingFor(call: Call): Wait[] {
  return call.status === 'waiting' && call.needs ? unmet(call, call.needs) : [];
}

/** It has not been sent, and still may be. */
export function isPending({ status }: Call): boolean {
  return status === 'waiting' || status === 'approved';
}

export function hasEnded(call: Call): boolean {
  return !isPending(call) && call.status !== 'running';
}
