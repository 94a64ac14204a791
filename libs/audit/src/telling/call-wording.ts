import { REASONS, type CallEvent, type Grounds, type Needs, type Reason } from '#policy';
import type { Names } from './names.js';
import { clauses, counted, type Wording } from './wording.js';

const DECIDED = { run: 'It was let through', hold: 'It was held', refuse: 'It was refused' };
const FOUND = {
  matched: 'applied',
  failed: 'could not be evaluated',
  within: 'found it within its limit',
  beyond: 'found it beyond its limit',
};

export const CALL_WORDING: Wording<CallEvent> = {
  CallRequested: ({ tool, person, decision }, n) =>
    `called ${tool}${person ? ` for ${n.someone(person.id)}` : ''}. ${DECIDED[decision.review]}${
      decision.review === 'hold' ? ` for ${needsOf(decision.needs)}` : ''
    }. ${because(decision, n)}`,
  CallApproved: ({ by, role, plan }, n) =>
    plan
      ? `drew on a plan that ${n.someone(by)} had approved`
      : `approved the call${role ? ` as ${role}` : ''}`,
  CallConsented: () => 'consented to the call',
  CodeRejected: () => 'passed on a wrong code',
  CodeAccepted: () => 'passed on the code that was mailed to the person',
  CallDenied: (data, n) => `ended the call. ${because(data, n)}`,
  CallExpired: () => `ended the call. ${REASONS.expired}`,
  CallCancelled: (data, n) => `cancelled the call. ${because(data, n)}`,
  CallHeldAgain: (data, n) =>
    `held the call again, for ${needsOf(data.needs)}. ${data.lapsed ? 'Someone who approved it may no longer review.' : because(data, n)}`,
  CallStarted: ({ policyVersion }) => `started the call under policy version ${policyVersion}`,
  CallerLeft: () => 'noted that the caller had gone',
  CallFinished: ({ status, reason }) =>
    `recorded the outcome: ${status.replace('outcome_', '')}.${reason ? ` ${REASONS[reason]}` : ''}`,
  CallResolved: ({ status }) => `checked with the vendor and settled the call as ${status}`,
  OutcomeCollected: () => 'collected the outcome',
  CallRead: ({ parts }) => `read the call's ${clauses(...parts)} for an audit`,
};

function because({ reason, rules = [] }: Grounds & { reason: Reason }, n: Names): string {
  const findings = rules.map(({ rule, found }) => ` The ${n.rule(rule)} ${FOUND[found]}.`);
  return REASONS[reason] + findings.join('');
}

function needsOf({ approvals, roles = [], consent, code }: Needs): string {
  const byRole = clauses(...roles.map((one) => `${one.approvals} by the role ${one.role}`));
  return clauses(
    approvals > 0 && `${counted(approvals, 'approval')}${byRole && ` (${byRole})`}`,
    consent && "the person's consent",
    code && 'a code',
  );
}
