import type { GrantedTool } from '../review/granted.js';
import type { Reason } from '../review/reasons.js';
import type { Decision } from '../review/decision.js';
import type { Effect, Rule } from './rule.js';
import type { Finding, Witness } from './witness.js';

/** Puts a tool's rules to one call, and keeps what was found for the record. */
export class Hearing {
  private readonly findings: Finding[] = [];

  constructor(
    private readonly rules: readonly Rule[],
    private readonly granted: GrantedTool,
    private readonly witness: Witness,
  ) {}

  /** The rules of one effect that apply to the call. */
  applying(effect: Effect): Rule[] {
    return this.rules.filter((rule) => {
      const finding = rule.effect === effect && this.witness.find(rule, this.granted);
      if (finding) this.findings.push(finding);
      return finding && applies(rule, finding);
    });
  }

  reasonOf(applying: Rule[], whenMatched: Reason): Reason {
    const found = applying.map(({ id }) => this.findings.find(({ rule }) => rule === id)?.found);
    if (found.includes('matched')) return whenMatched;
    return found.includes('beyond') ? 'limit_reached' : 'rule_failed';
  }

  close(decision: Decision): Decision {
    if (this.findings.length > 0) decision.rules = this.findings;
    if (this.witness.now) decision.now = this.witness.now;
    return decision;
  }
}

/** It fails closed: a restriction that cannot be evaluated applies, and an allow rule does not. */
export function applies({ effect }: Rule, { found }: Finding): boolean {
  return effect === 'allow' ? found === 'matched' : found !== 'within';
}
