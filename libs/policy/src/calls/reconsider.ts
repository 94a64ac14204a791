import { bindsAll } from '../agents/grants.js';
import { canonicalJson } from '../canonical-json.js';
import { permissionsOf } from '../people/permissions.js';
import { grantedTool } from '../review/granted.js';
import { expiryOf } from '../review/hold.js';
import { bothNeeds, NO_NEEDS } from '../review/needs.js';
import type { Reason } from '../review/reasons.js';
import type { Decision, Grounds } from '../review/decision.js';
import { review } from '../review/review.js';
import type { Facts } from '../rules/witness.js';
import { NOTHING_USED } from '../usage/ledger.js';
import type { Workspace } from '../workspace.js';
import { isPending, type Call, type CallEvent } from './call.js';

/**
 * Decides a call that has not been sent again, under today's policy. No events means that it
 * stands as it is. A looser policy never releases a call that a person was asked about.
 * An approval lapses when its member may no longer review.
 * Limits count calls as they are sent, so only the sender gives `facts.usage`.
 */
export function decideAgain(
  workspace: Workspace,
  call: Call,
  now: Date,
  waitMs: number,
  facts: Facts,
): { events: CallEvent[]; decision?: Decision } {
  if (!isPending(call)) return { events: [] };
  const { request } = call;
  const policyVersion = workspace.version;
  const cancel = (reason: Reason, grounds?: Grounds): { events: CallEvent[] } => ({
    events: [{ type: 'CallCancelled', data: { reason, policyVersion, ...grounds } }],
  });
  if (call.status === 'waiting' && call.expiresAt && call.expiresAt <= now)
    return { events: [{ type: 'CallExpired', data: {} }] };

  const granted = grantedTool(workspace, request);
  if (granted?.connection.id !== request.connection) return cancel('not_granted');
  if (granted.tool.fingerprint !== request.fingerprint) return cancel('tool_changed');
  if (!bindsAll(request.bound ?? {}, granted.options.bind)) return cancel('binding_changed');

  // A rule about the time does not end a call merely for waiting through the night.
  const judgedAt = call.status === 'waiting' ? call.requestedAt : now;
  const decision = review(workspace, {
    ...request,
    facts: { usage: NOTHING_USED, ...facts, now: judgedAt },
  });
  const grounds = groundsOf(decision, facts);
  if (decision.review === 'refuse') return cancel(decision.reason, grounds);

  const lapsed = call.approvers.filter((member) => !mayReview(workspace, member));
  const isHeld = decision.review === 'hold';
  if (!isHeld && lapsed.length === 0) return { events: [], decision };

  const earlier = call.needs ?? NO_NEEDS;
  const needs = isHeld ? bothNeeds(earlier, decision.needs) : earlier;
  const renewed = expiryOf(decision, now, waitMs);
  // Asking for more never gives a waiting call longer.
  const deadline = call.status === 'waiting' ? call.expiresAt : undefined;
  const expiresAt = deadline && deadline < renewed ? deadline : renewed;
  const endsSooner =
    isHeld && decision.expirySeconds !== undefined && deadline !== undefined && renewed < deadline;
  if (canonicalJson(needs) === canonicalJson(earlier) && !endsSooner && lapsed.length === 0)
    return { events: [], decision };
  const held = { reason: isHeld ? decision.reason : call.reason, needs, policyVersion, ...grounds };
  const data = {
    ...held,
    expiresAt: expiresAt.toISOString(),
    ...(lapsed.length > 0 && { lapsed }),
  };
  return { events: [{ type: 'CallHeldAgain', data }], decision };
}

function mayReview(workspace: Workspace, id: string): boolean {
  const member = workspace.members.get(id);
  return Boolean(member && permissionsOf(workspace, member.role)?.includes('calls.review'));
}

/** Usage that was not read is not recorded as if it had been. */
function groundsOf({ rules, now, monthsCalls }: Decision, { usage }: Facts): Grounds {
  if (usage) return { rules, now, monthsCalls };
  return { rules: rules?.filter(({ found }) => found !== 'within'), now };
}
