import { Transform } from 'class-transformer';
import { Flag, Name, Nested, OneOf, Text, Time, Whole } from '#api';
import {
  EFFECTS,
  LIMIT_SCOPES,
  termsOf,
  type Effect,
  type Limit,
  type Rule,
  type RuleTerms,
} from '#policy';

const DAY_SECONDS = 86_400;
const optional = { optional: true };
const expression = { optional: true, max: 4096 };

/** A longer number may have been rounded on its way here, so it stays a number and is refused. */
function asExactText({ value }: { value: unknown }): unknown {
  const isExact = typeof value === 'number' && Number(value.toPrecision(15)) === value;
  return isExact && value <= Number.MAX_SAFE_INTEGER ? String(value) : value;
}

export class LimitInput implements Limit {
  @Whole('The most calls in a window.', { optional: true, max: 1_000_000_000 }) calls?: number;
  @Text('In place of `calls`: CEL for the amount to add up, such as `args.amount`.', expression)
  sum?: string;

  @Transform(asExactText)
  @Text('The most that `sum` may come to. A number, or text if it has more than 15 digits.', {
    optional: true,
    form: [/^\d{1,40}(\.\d{1,40})?$/, 'a number from 0, written as text if it has over 15 digits'],
  })
  max?: string;

  @Whole('The length of the sliding window.', { min: 1, max: 366 * DAY_SECONDS })
  perSeconds!: number;
  @OneOf(
    "Counts each of these apart. By default all the rule's calls count together.",
    LIMIT_SCOPES,
    optional,
  )
  per?: Limit['per'];
}

export class RuleInput implements RuleTerms {
  @Name('Shown to reviewers, and to an agent whose call the rule refuses.', optional) name?: string;
  @Text("An agent's id. Without it, the rule is for every agent.", optional) agent?: string;
  @Text('A glob on the names that agents use, such as `stripe__*`.', {
    max: 128,
    form: [/^[\w*?-]+$/, 'a tool name such as shop__refund, in which * and ? are wildcards'],
  })
  tool!: string;
  @Text('CEL over `args`, `person`, `tool`, `agent` and `now`. Without it, every call.', expression)
  when?: string;
  @OneOf('What happens to a call that matches, or that is beyond the limit.', EFFECTS)
  effect!: Effect;
  @Whole('For `hold`: how many different people must approve. The default is 1.', {
    optional: true,
    min: 1,
    max: 10,
  })
  approvals?: number;
  @Name('For `hold`: the role that those people must have.', optional) role?: string;
  @Whole('For `hold`: how long the call waits before it expires.', {
    optional: true,
    min: 1,
    max: 30 * DAY_SECONDS,
  })
  expirySeconds?: number;
  @Nested('Makes the effect apply only to the calls beyond it.', LimitInput, optional)
  limit?: LimitInput;
}

export class RuleView extends RuleInput {
  @Text("The rule's id.") id!: string;
  @Flag('It was removed, and still binds an agent that has not been published since.')
  ending!: boolean;
  @Time('When it was added.') createdAt!: Date;
}

export function ruleView(rule: Rule): RuleView {
  return {
    id: rule.id,
    ...termsOf(rule),
    ending: rule.removedAt !== undefined,
    createdAt: rule.createdAt,
  };
}
