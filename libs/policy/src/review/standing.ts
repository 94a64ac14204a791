import { expressionOf } from '../cel/expression.js';
import { applies } from '../rules/hearing.js';
import { rulesOn } from '../rules/in-force.js';
import type { Rule } from '../rules/rule.js';
import { expressionsOf, type Finding, type Witness } from '../rules/witness.js';
import type { Workspace } from '../workspace.js';
import type { GrantedTool } from './granted.js';
import { REASONS } from './reasons.js';
import type { Decision } from './decision.js';
import { reviewForCompany } from './review.js';

const NO_CONDITION_MET: Witness = {
  find: ({ id, when, limit }) =>
    when === undefined && !limit ? { rule: id, found: 'matched' } : undefined,
  monthsCalls: () => 0,
};

/** What happens to a call of the tool that meets no condition and no limit, and the rules on it. */
export function standingOf(
  workspace: Workspace,
  granted: GrantedTool,
): { decision: Decision; rules: readonly Rule[] } {
  const decision = reviewForCompany(workspace, granted, NO_CONDITION_MET);
  return { decision, rules: rulesOn(workspace, granted) };
}

/** Whether deciding a call of this tool takes its arguments or the values on its pass. */
export function needsFacts(workspace: Workspace, granted: GrantedTool): boolean {
  return rulesOn(workspace, granted).some((rule) => reads(rule, 'args') || reads(rule, 'person'));
}

/** Whether some rule on the tool reads the values on a pass. */
export function readsPerson(workspace: Workspace, granted: GrantedTool): boolean {
  return rulesOn(workspace, granted).some((rule) => reads(rule, 'person'));
}

function reads(rule: Rule, variable: string): boolean {
  return expressionsOf(rule).some((source) => expressionOf(source).reads.has(variable));
}

/** Whether a call of this tool must reserve usage before it is sent. */
export function isMetered(workspace: Workspace, granted: GrantedTool): boolean {
  return (
    workspace.plan.callsPerMonth !== undefined ||
    rulesOn(workspace, granted).some(({ limit }) => limit !== undefined)
  );
}

/** The reason as a sentence, with the plan or the rules that it rests on. Fit to show to a model. */
export function explain(
  workspace: Workspace,
  { reason, rules }: Pick<Decision, 'reason' | 'rules'>,
): string {
  const { name, mcp, callsPerMonth } = workspace.plan;
  if (reason === 'plan_limit' && (!mcp || callsPerMonth !== undefined))
    return `The workspace's plan "${name}" allows ${mcp ? `${callsPerMonth} calls a month` : 'no MCP servers'}. Ask the operator for a larger plan.`;
  return `${REASONS[reason]} ${ruleNames(workspace, rules) ?? ''}`.trimEnd();
}

/** The rules that applied, as a sentence, if any of them has a name. */
export function ruleNames(workspace: Workspace, findings: Finding[] = []): string | undefined {
  const names = findings.flatMap((finding) => {
    const rule = workspace.rules.get(finding.rule);
    return rule?.name && applies(rule, finding) ? JSON.stringify(rule.name) : [];
  });
  if (names.length === 0) return undefined;
  return `${names.length > 1 ? 'Rules' : 'Rule'}: ${names.join(', ')}.`;
}
