import { groupsSince, isConfirmedLookup } from '../connections/connection.js';
import { Hearing } from '../rules/hearing.js';
import { rulesOn } from '../rules/in-force.js';
import { FactWitness, type Witness } from '../rules/witness.js';
import type { Workspace } from '../workspace.js';
import type { Decision, ReviewRequest } from './decision.js';
import { grantedTool, needsConsent, obstacleFor, type GrantedTool } from './granted.js';
import { holdBy } from './hold.js';
import { NO_NEEDS } from './needs.js';
import type { Reason } from './reasons.js';

/** Decides every call: at the gateway, again at the worker, in a backtest and for an auditor. */
export function review(
  workspace: Workspace,
  request: ReviewRequest,
  witness: Witness = new FactWitness(request),
): Decision {
  const { person } = request;
  const granted = grantedTool(workspace, request);
  if (!granted) return { review: 'refuse', reason: 'not_granted' };
  const obstacle = obstacleFor(workspace, granted, person);
  if (obstacle) return { review: 'refuse', reason: obstacle };

  const { callsPerMonth } = workspace.plan;
  const plan = callsPerMonth === undefined ? undefined : { monthsCalls: witness.monthsCalls() };
  if (plan && (plan.monthsCalls ?? Infinity) >= callsPerMonth!)
    return { review: 'refuse', reason: 'plan_limit', ...plan };

  // The company's review is a floor. A person's consent and code come on top of it.
  const floor = reviewForCompany(workspace, granted, witness);
  if (plan) floor.monthsCalls = plan.monthsCalls;
  const consent = needsConsent(granted, person);
  const code = granted.options.sensitive;
  if (floor.review === 'refuse' || (!consent && !code)) return floor;
  if (floor.review === 'hold') return { ...floor, needs: { ...floor.needs, consent, code } };
  const reason = code ? 'needs_code' : 'needs_consent';
  return { ...floor, review: 'hold', reason, needs: { approvals: 0, consent, code } };
}

/** Deny rules, then hold rules, then allow rules, then the mode. */
export function reviewForCompany(
  workspace: Workspace,
  granted: GrantedTool,
  witness: Witness,
): Decision {
  const { review: byMode, reason } = reviewTool(granted);
  const plain: Decision =
    byMode === 'run'
      ? { review: 'run', reason }
      : { review: 'hold', reason, needs: { ...NO_NEEDS, approvals: 1 } };
  const rules = rulesOn(workspace, granted);
  if (rules.length === 0) return plain;
  const hearing = new Hearing(rules, granted, witness);

  const denials = hearing.applying('deny');
  if (denials.length > 0)
    return hearing.close({ review: 'refuse', reason: hearing.reasonOf(denials, 'rule_denies') });

  const holds = hearing.applying('hold');
  if (holds.length > 0) return hearing.close(holdBy(holds, hearing.reasonOf(holds, 'rule_holds')));

  // An allow rule can lift only what the mode holds, never a doubt about the tool.
  const isHeldByMode = reason === 'mode_holds' || reason === 'held_until_republish';
  if (isHeldByMode && hearing.applying('allow').length > 0)
    return hearing.close({ review: 'run', reason: 'rule_allows' });
  return hearing.close(plain);
}

/** What the tool's group and the agent's mode say, before any rule. */
export function reviewTool({ agent, connection, tool }: GrantedTool): {
  review: 'run' | 'hold';
  reason: Reason;
} {
  if (tool.confirmations.length === 0) return { review: 'hold', reason: 'unconfirmed' };
  if (tool.changed) return { review: 'hold', reason: 'changed' };
  if (connection.lapsed) return { review: 'hold', reason: 'listing_lapsed' };

  // The ratchet: everything that has been true since the publish still counts.
  const groups = groupsSince(tool, agent.published.at);
  if (!groups.some((group) => agent.published.held.includes(group)))
    return { review: 'run', reason: isConfirmedLookup(tool) ? 'lookup' : 'mode_allows' };
  const heldToday = agent.hold.some((group) => group === groups.at(-1));
  return { review: 'hold', reason: heldToday ? 'mode_holds' : 'held_until_republish' };
}
