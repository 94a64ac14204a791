import type { Rule } from '../rules/rule.js';
import type { Decision, Expiry } from './decision.js';
import { bothNeeds, needsOf } from './needs.js';
import type { Reason } from './reasons.js';

/** A hold that meets every one of these rules. */
export function holdBy(rules: Rule[], reason: Reason): Decision {
  return {
    review: 'hold',
    reason,
    needs: rules.map(needsOf).reduce(bothNeeds),
    ...shortestOf(rules),
  };
}

function shortestOf(rules: Rule[]): Expiry {
  const timed = rules.filter(({ expirySeconds }) => expirySeconds !== undefined);
  if (timed.length === 0) return {};
  return {
    expirySeconds: Math.min(...timed.map(({ expirySeconds }) => expirySeconds!)),
    ...(!timed.some(({ byAdmin }) => byAdmin) && { expiryCapped: true }),
  };
}

/** How long a call that is held now waits. `waitMs` is the instance's own expiry. */
export function waitMsOf(decision: Decision, waitMs: number): number {
  if (decision.review !== 'hold' || decision.expirySeconds === undefined) return waitMs;
  return Math.min(decision.expirySeconds * 1000, decision.expiryCapped ? waitMs : Infinity);
}

export function expiryOf(decision: Decision, now: Date, waitMs: number): Date {
  return new Date(now.getTime() + waitMsOf(decision, waitMs));
}
