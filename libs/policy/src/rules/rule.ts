import type { Agent } from '../agents/agent.js';
import { known, type Dated, type Event } from '../event.js';
import type { Workspace } from '../workspace.js';

/** Strictest first, which is the order in which they are tried. */
export const EFFECTS = ['deny', 'hold', 'allow'] as const;
export type Effect = (typeof EFFECTS)[number];

export const LIMIT_SCOPES = ['agent', 'tool', 'person'] as const;

/** Either `calls`, or `sum` and `max`. */
export interface Limit {
  calls?: number;
  /** CEL that gives the amount of one call. */
  sum?: string;
  /** A decimal, as text so that it stays exact. */
  max?: string;
  perSeconds: number;
  /** Each of these has a count of its own. Otherwise all the rule's calls share one. */
  per?: (typeof LIMIT_SCOPES)[number];
}

export interface RuleTerms {
  /** Shown to reviewers, and to the agent whose call it decided. */
  name?: string;
  /** Missing from a rule for the whole workspace. */
  agent?: string;
  /** A glob on the names that agents use. */
  tool: string;
  /** CEL that gives true or false. */
  when?: string;
  effect: Effect;
  approvals?: number;
  /** Only approvals by members of this role count for the rule. */
  role?: string;
  expirySeconds?: number;
  limit?: Limit;
}

/** Never changed in place, so an index or a running backtest can hold on to one. */
export interface Rule extends RuleTerms {
  id: string;
  /** Names its limit's count, which a rule takes over from the one that it replaces. */
  counter: string;
  byAdmin: boolean;
  createdAt: Date;
  /** The policy versions at which it was added and taken away. */
  addedAt: number;
  removedAt?: number;
}

/** A rule as its author gave it. */
export function termsOf(rule: RuleTerms): RuleTerms {
  const { name, agent, tool, when, effect, approvals, role, expirySeconds, limit } = rule;
  return { name, agent, tool, when, effect, approvals, role, expirySeconds, limit };
}

export type RuleEvent =
  | Event<'RuleAdded', RuleTerms & { rule: string; counter?: string; byAdmin: boolean }>
  | Event<'RuleRemoved', { rule: string }>;

export function evolveRules(workspace: Workspace, { type, data, at }: Dated<RuleEvent>): void {
  const { rules, version } = workspace;
  workspace.rulesVersion = version;
  if (type === 'RuleAdded') {
    const { rule: id, counter = id, ...terms } = data;
    rules.set(id, { ...terms, id, counter, createdAt: at, addedAt: version });
    return;
  }
  rules.set(data.rule, { ...known(rules.get(data.rule)), removedAt: version });
  for (const rule of rules.values()) if (!stands(workspace, rule)) rules.delete(rule.id);
}

export function dropRulesOf(workspace: Workspace, agent: string): void {
  for (const rule of workspace.rules.values())
    if (rule.agent === agent) workspace.rules.delete(rule.id);
}

/** The ratchet: a restriction binds from the moment it is added, and until a publish after its end. */
export function binds(rule: Rule, { id, published }: Pick<Agent, 'id' | 'published'>): boolean {
  if (rule.agent !== undefined && rule.agent !== id) return false;
  // An agent's own rules are part of its draft, which a republish does not take in.
  const publishedAt = rule.agent ? published.draftAt : published.at;
  if (rule.effect === 'allow') return rule.removedAt === undefined && rule.addedAt <= publishedAt;
  return rule.removedAt === undefined || (published.version > 0 && rule.removedAt > publishedAt);
}

/** It has not been taken away, or some agent has not been published since. */
export function stands(workspace: Workspace, rule: Rule): boolean {
  if (rule.removedAt === undefined) return true;
  for (const agent of workspace.agents.values()) if (binds(rule, agent)) return true;
  return false;
}

/** `*` stands for any run of characters and `?` for one. It never backtracks past the last `*`. */
export function fitsGlob(glob: string, name: string): boolean {
  let inGlob = 0;
  let star = -1;
  let afterStar = 0;
  for (let inName = 0; inName < name.length;)
    if (glob[inGlob] === '*') [star, afterStar] = [inGlob++, inName];
    else if (glob[inGlob] === '?' || glob[inGlob] === name[inName])
      [inGlob, inName] = [inGlob + 1, inName + 1];
    else if (star < 0) return false;
    else [inGlob, inName] = [star + 1, ++afterStar];
  while (glob[inGlob] === '*') inGlob++;
  return inGlob === glob.length;
}
