import { demand, forbidden, type Author } from '../people/permissions.js';
import { Refusal } from '../refusal.js';
import { missingRoles, NO_NEEDS } from '../review/needs.js';
import { waitingFor, type Call, type CallEvent, type Wait } from './call.js';

const MAX_WRONG_CODES = 5;

export function approveCall(call: Call, by: Author, note?: string): CallEvent[] {
  demandReviewer(by, call.request.person?.id);
  demandWaiting(call, 'review');
  if (call.approvers.includes(by.id))
    throw alreadyDecided('You have approved this call already. It needs another reviewer.');
  demandAnotherPerson(by, call.approvers);
  demandNeededRole(call, by);
  return [{ type: 'CallApproved', data: { by: by.id, role: by.role, note } }];
}

/** An approval that would bring the call no nearer to running is refused, not silently useless. */
function demandNeededRole({ needs = NO_NEEDS, approvers, approverRoles }: Call, by: Author): void {
  const missing = missingRoles(needs, approverRoles);
  const ofRoles = missing.reduce((sum, { approvals }) => sum + approvals, 0);
  if (missing.some(({ role }) => role === by.role) || approvers.length + ofRoles < needs.approvals)
    return;
  const roles = missing.map(({ role }) => role).join(' and ');
  throw new Refusal(
    'forbidden',
    'role_required',
    `A rule wants this call approved by the role ${roles}. Ask a member who has it.`,
  );
}

export function demandReviewer(by: Author, person: string | undefined): void {
  demand(by, 'calls.review');
  if (person === undefined || !by.countsAs(person)) return;
  const how = person === by.id ? '' : ', even through a service account whose token they made';
  throw new Refusal(
    'forbidden',
    'own_call',
    `Nobody approves a call made for them${how}. Ask another reviewer.`,
  );
}

export function demandAnotherPerson(by: Author, approvers: readonly string[]): void {
  if (approvers.some(by.countsAs))
    throw alreadyDecided(
      'A service account and whoever made its tokens count as one reviewer, who has approved already. Ask another.',
    );
}

export function denyCall(call: Call, by: Author, note?: string): CallEvent[] {
  demand(by, 'calls.review');
  demandWaiting(call);
  return [{ type: 'CallDenied', data: { reason: 'denied', note } }];
}

export function consentToCall(call: Call, by: Author, agrees: boolean): CallEvent[] {
  if (call.request.person?.id !== by.id)
    throw forbidden('Only the person for whom the call is made can consent to it.');
  demandWaiting(call, 'consent');
  return [
    agrees
      ? { type: 'CallConsented', data: {} }
      : { type: 'CallDenied', data: { reason: 'consent_denied' } },
  ];
}

export function enterCode(call: Call, isRight: boolean): CallEvent[] {
  demandWaiting(call, 'code');
  if (isRight) return [{ type: 'CodeAccepted', data: {} }];
  const events: CallEvent[] = [{ type: 'CodeRejected', data: {} }];
  if (call.wrongCodes + 1 >= MAX_WRONG_CODES)
    events.push({ type: 'CallDenied', data: { reason: 'too_many_codes' } });
  return events;
}

export function resolveCall(
  call: Call,
  by: Author,
  status: 'succeeded' | 'failed',
  note?: string,
): CallEvent[] {
  demand(by, 'calls.review');
  if (call.status !== 'outcome_unknown')
    throw alreadyDecided(`The call is ${call.status}. Only an unknown outcome can be settled.`);
  return [{ type: 'CallResolved', data: { status, note } }];
}

function demandWaiting(call: Call, wait?: Wait): void {
  if (call.status !== 'waiting')
    throw alreadyDecided(`The call is ${call.status} already, so there is nothing to decide.`);
  const waits = waitingFor(call);
  if (wait && !waits.includes(wait))
    throw alreadyDecided(`The call waits for ${waits.join(' and ')}, not for ${wait}.`);
}

export function alreadyDecided(message: string): Refusal {
  return new Refusal('conflict', 'already_decided', message);
}
