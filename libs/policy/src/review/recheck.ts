import { canonicalJson } from '../canonical-json.js';
import { expressionOf } from '../cel/expression.js';
import type { Rule } from '../rules/rule.js';
import { expressionsOf, FactWitness, type Finding, type Witness } from '../rules/witness.js';
import { NOTHING_USED } from '../usage/ledger.js';
import type { Workspace } from '../workspace.js';
import type { GrantedTool } from './granted.js';
import type { Decision, ReviewRequest } from './decision.js';
import { review } from './review.js';

export interface Recheck {
  agrees: boolean;
  /** What the review gives, with the record believed only where it had to be. */
  expected: Decision;
  /** Rules whose recorded finding was believed, for want of the arguments or the pass's values. */
  unchecked: string[];
  /** What had been used of a limit or of the plan was taken from the record. */
  usageUnchecked: boolean;
}

/**
 * Checks a recorded decision against the policy at its version. `request.facts` may hold the
 * arguments and the pass's values. Without them, the rules that read them are `unchecked`, and all
 * else is still checked: which rules were in force, their order, the mode and what the call needs.
 */
export function recheck(workspace: Workspace, request: ReviewRequest, recorded: Decision): Recheck {
  const witness = new RecordWitness(request, recorded);
  const expected = review(workspace, request, witness);
  const { unchecked, usageUnchecked } = witness;
  const agrees = canonicalJson(expected) === canonicalJson(recorded);
  return { agrees, expected, unchecked, usageUnchecked };
}

class RecordWitness implements Witness {
  readonly unchecked: string[] = [];
  usageUnchecked = false;
  now?: string;
  private readonly facts: FactWitness;
  private readonly lacks: string[];

  constructor(
    request: ReviewRequest,
    private readonly recorded: Decision,
  ) {
    const { arguments: text, values } = request.facts ?? {};
    const now = recorded.now === undefined ? undefined : new Date(recorded.now);
    const facts = { arguments: text, values, now, usage: NOTHING_USED };
    this.facts = new FactWitness({ ...request, facts });
    this.lacks = [
      ...(text === undefined ? ['args'] : []),
      ...(request.person && !values ? ['person'] : []),
    ];
  }

  monthsCalls(): number | undefined {
    this.usageUnchecked = true;
    return this.recorded.monthsCalls;
  }

  find(rule: Rule, granted: GrantedTool): Finding | undefined {
    const claimed = this.recorded.rules?.find((finding) => finding.rule === rule.id);
    const reads = expressionsOf(rule).flatMap((source) => [...expressionOf(source).reads]);
    if (reads.includes('now')) this.now = this.recorded.now;
    const isBlind = reads.some((variable) => this.lacks.includes(variable));
    if (isBlind) this.unchecked.push(rule.id);
    const finding = isBlind ? possible(rule, claimed) : this.facts.find(rule, granted);
    if (!rule.limit || finding?.found !== 'within') return finding;

    this.usageUnchecked = true;
    const { calls } = rule.limit;
    if (calls === undefined) return claimed?.found === 'beyond' ? claimed : finding;
    const used = claimed?.used ?? 0;
    return { rule: rule.id, found: used < calls ? 'within' : 'beyond', used };
  }
}

/** The recorded finding, as far as the rule could have given it before any usage is counted. */
function possible({ id, when, limit }: Rule, claimed?: Finding): Finding | undefined {
  if (claimed?.found === 'failed' || (!claimed && when !== undefined)) return claimed;
  return { rule: id, found: limit ? 'within' : 'matched' };
}
