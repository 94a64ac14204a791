import { Option, type Command } from 'commander';
import { all, CHOICES, type Schemas } from '#client';
import { agentNames, findAgent, openClient, pick } from '../remote/index.js';
import {
  addCommand,
  confirm,
  show,
  table,
  wholeNumber,
  YES,
  type JsonOption,
  type YesOption,
} from '../terminal/index.js';

type Rule = Schemas['RuleView'];
type Limit = NonNullable<Rule['limit']>;
type AddOptions = JsonOption & Omit<Schemas['RuleInput'], 'tool' | 'limit'> & Partial<Limit>;

const EXAMPLES = `
Examples:
  countersign rules add 'stripe__*' --effect hold --when 'args.amount > 50000' --approvals 2
  countersign rules add 'mail__send' --effect deny --calls 100 --per-seconds 3600 --per agent`;

export function addRuleCommands(program: Command): void {
  const group = program.command('rules').description('list, add and remove rules and limits');
  addCommand(group, 'list', 'list the rules')
    .option('--agent <agent>', "only this agent's rules and the workspace's")
    .action(list);
  addCommand(group, 'add <tool>', 'add a rule on the tools that match a glob')
    .addOption(
      new Option('--effect <effect>', 'what happens to a call that matches')
        .choices(CHOICES.effect)
        .makeOptionMandatory(),
    )
    .option('--when <cel>', 'a condition on args, person, tool, agent and now')
    .option('--agent <agent>', 'only for this agent')
    .option('--name <name>', 'shown to reviewers')
    .option('--approvals <n>', 'for hold: how many people must approve', wholeNumber)
    .option('--role <role>', 'for hold: the role that they must have')
    .option('--expiry-seconds <n>', 'for hold: how long a call waits', wholeNumber)
    .optionsGroup('A limit (the effect then applies to the calls beyond it):')
    .option('--calls <n>', 'the most calls in the window', wholeNumber)
    .option('--sum <cel>', 'an amount to add up, such as args.amount')
    .option('--max <number>', 'the most that the sum may come to')
    .option('--per-seconds <n>', 'the length of the window', wholeNumber)
    .option('--per <scope>', 'count each agent, tool or person apart')
    .addHelpText('after', EXAMPLES)
    .action(add);
  addCommand(group, 'remove <rule>', 'remove a rule, given its name or id')
    .option(...YES)
    .action(remove);
}

async function list(options: JsonOption & { agent?: string }): Promise<void> {
  const client = openClient();
  const agent = options.agent === undefined ? undefined : await findAgent(client, options.agent);
  const rules = await all(client.rules, { agent: agent?.id });
  await show(options, rules, async () => {
    if (rules.length === 0) return ['No rules.'];
    const nameOf = await agentNames(client);
    return table(rules, {
      ID: ({ id }) => id,
      NAME: ({ name }) => name,
      AGENT: ({ agent: id }) => (id ? nameOf(id) : 'all'),
      RULE: (rule) => describeRule(rule) + (rule.ending ? ' (ends at the next publish)' : ''),
    });
  });
}

async function add(tool: string, options: AddOptions): Promise<void> {
  const { json, calls, sum, max, perSeconds, per, ...terms } = options;
  if (perSeconds === undefined && (calls ?? sum ?? max ?? per) !== undefined)
    throw new Error("A limit needs its window's length. Add --per-seconds.");
  const limit = perSeconds === undefined ? undefined : { calls, sum, max, perSeconds, per };
  const client = openClient();
  const agent = terms.agent === undefined ? undefined : (await findAgent(client, terms.agent)).id;
  const rule = await client.addRule({ body: { ...terms, tool, agent, limit } });
  await show({ json }, rule, () => [
    `Added ${rule.id}: ${describeRule(rule)}`,
    rule.effect === 'allow' ? "It applies at each agent's next publish." : 'It applies now.',
  ]);
}

async function remove(given: string, options: JsonOption & YesOption): Promise<void> {
  const client = openClient();
  const rule = pick('rule', await all(client.rules, {}), given, [({ name }) => name]);
  await confirm(options, `Remove the rule "${describeRule(rule)}"?`);
  await client.removeRule({ id: rule.id });
  const when = rule.effect === 'allow' ? 'now' : "at each agent's next publish";
  await show(options, { id: rule.id }, () => [`Removed the rule. It ends ${when}.`]);
}

export function describeRule({ effect, tool, when, approvals = 1, role, limit }: Rule): string {
  return [
    `${effect} ${tool}`,
    ...(when ? [`when ${when}`] : []),
    ...(limit ? [describeLimit(limit)] : []),
    ...(approvals > 1 || role ? [`for ${approvals} of ${role ?? 'the approvers'}`] : []),
  ].join(' ');
}

function describeLimit({ calls, sum, max, perSeconds, per }: Limit): string {
  const amount = sum ? `a sum of ${sum} of ${max}` : `${calls} calls`;
  return `beyond ${amount} in ${perSeconds} s${per ? ` per ${per}` : ''}`;
}
