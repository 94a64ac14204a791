import type { PassField } from '../agents/grants.js';
import { readArguments } from '../cel/arguments.js';
import { expressionOf, problemIn, type Variables } from '../cel/expression.js';
import { decimalOf, kindOf, operandOf } from '../cel/values.js';
import { groupsSince } from '../connections/connection.js';
import type { ReviewGroup } from '../groups.js';
import type { GrantedTool } from '../review/granted.js';
import type { ReviewRequest } from '../review/decision.js';
import type { Draw, Usage } from '../usage/ledger.js';
import type { Limit, Rule } from './rule.js';

/** What rules may ask about a call and no event holds. A rule that lacks a fact fails closed. */
export interface Facts {
  /** Exact JSON text, with the bound arguments filled in. */
  arguments?: string;
  /** The values on the pass. */
  values?: Partial<Record<PassField, string>>;
  now?: Date;
  usage?: Usage;
}

/**
 * What a rule made of a call. A rule whose condition was false leaves none. `within` and `beyond`
 * are a limit's, and `failed` means that the rule could not be evaluated.
 */
export interface Finding {
  rule: string;
  found: 'matched' | 'failed' | 'within' | 'beyond';
  /** The calls that a limit had counted. A sum is never recorded: two of them give away an amount. */
  used?: number;
}

/** Tells the review what it cannot know from the policy alone. */
export interface Witness {
  find(rule: Rule, granted: GrantedTool): Finding | undefined;
  /** The calls that the workspace has made this month, if that is known. */
  monthsCalls(): number | undefined;
  /** The time, once a rule has asked for it. */
  readonly now?: string;
}

export function expressionsOf({ when, limit }: Rule): string[] {
  return [when, limit?.sum].filter((source) => source !== undefined);
}

export function argumentsNamedBy(rule: Rule): Set<string> {
  return new Set(expressionsOf(rule).flatMap((source) => [...expressionOf(source).argumentNames]));
}

/** Evaluates rules on one call. It reads the arguments only if a rule asks for them, and once. */
export class FactWitness implements Witness {
  now?: string;
  /** Why each rule failed. It may quote an argument, so it is for dry runs only. */
  problems?: Map<string, string>;
  private readonly facts: Facts;
  private readonly variables: Variables = {};

  constructor(private readonly request: ReviewRequest) {
    this.facts = request.facts ?? {};
  }

  monthsCalls(): number | undefined {
    return this.facts.usage?.monthsCalls();
  }

  find(rule: Rule, granted: GrantedTool): Finding | undefined {
    const failed = (error: unknown): Finding => {
      (this.problems ??= new Map()).set(rule.id, problemIn(error));
      return { rule: rule.id, found: 'failed' };
    };
    let finding: Finding | undefined;
    try {
      if (rule.when !== undefined && !this.isTrue(rule.when, granted)) return undefined;
    } catch (error) {
      finding = failed(error);
    }
    if (!rule.limit) return finding ?? { rule: rule.id, found: 'matched' };
    try {
      // A call that may belong under the limit counts towards it, should a reviewer let it through.
      const measured = this.measure(rule, rule.limit, granted);
      return finding ?? measured;
    } catch (error) {
      return finding ?? failed(error);
    }
  }

  private isTrue(when: string, granted: GrantedTool): boolean {
    const values = this.evaluate(when, granted);
    const other = values.find((value) => typeof value !== 'boolean');
    if (other !== undefined) throw new Error(`Expected true or false, found ${kindOf(other)}`);
    return values.includes(true);
  }

  private measure(rule: Rule, limit: Limit, granted: GrantedTool): Finding {
    const { agent, tool, person } = this.request;
    const { usage } = this.facts;
    if (!usage) throw new Error('What has been used is not known');
    const holder = limit.per && { agent, tool, person: person?.id }[limit.per];
    const draw: Draw = {
      counter: `${rule.counter}/${holder ?? ''}`,
      perSeconds: limit.perSeconds,
      sum: limit.sum === undefined ? undefined : this.amountOf(limit.sum, granted),
    };
    const used = usage.draw(draw);
    if (draw.sum === undefined) {
      const found = used.lt(limit.calls!) ? 'within' : 'beyond';
      return { rule: rule.id, found, used: used.toNumber() };
    }
    return { rule: rule.id, found: used.plus(draw.sum).lte(limit.max!) ? 'within' : 'beyond' };
  }

  private amountOf(sum: string, granted: GrantedTool): string {
    const amounts = this.evaluate(sum, granted).map(operandOf);
    // Or one call could make room for others.
    if (amounts.some((amount) => amount.lt(0))) throw new Error('The amount is negative');
    return amounts.reduce((a, b) => (a.gt(b) ? a : b), decimalOf(0)).toFixed();
  }

  /** The ratchet: a rule that reads the tool is tried with every group it has had since the publish. */
  private evaluate(source: string, granted: GrantedTool): unknown[] {
    const expression = expressionOf(source);
    const { reads } = expression;
    const { variables, facts } = this;
    if (reads.has('args') && facts.arguments !== undefined)
      variables.args ??= readArguments(facts.arguments);
    if (reads.has('person')) variables.person ??= this.person();
    if (reads.has('agent')) variables.agent ??= agentOf(granted);
    if (reads.has('now')) this.now ??= (variables.now = facts.now)?.toISOString();
    if (!reads.has('tool')) return [expression.evaluate(variables)];
    const groups = [...new Set(groupsSince(granted.tool, granted.agent.published.at))];
    return (groups.length > 0 ? groups : [undefined]).map((group) =>
      expression.evaluate({ ...variables, tool: toolOf(granted, group) }),
    );
  }

  private person(): Map<string, string> | undefined {
    const { person } = this.request;
    const { values } = this.facts;
    if (!person) return new Map([['kind', 'none']]);
    return values && new Map([...Object.entries(values), ['kind', person.kind]]);
  }
}

function agentOf({ agent }: GrantedTool): Map<string, string> {
  return new Map([
    ['id', agent.id],
    ['kind', agent.assistantOf ? 'assistant' : 'agent'],
  ]);
}

function toolOf({ tool, connection }: GrantedTool, group?: ReviewGroup): Map<string, string> {
  const { name, agentName } = tool;
  const fields = new Map(Object.entries({ name, agentName, connection: connection.slug }));
  return group ? fields.set('group', group) : fields;
}
