import type { z } from 'zod';
import { AgentInput, RuleInput } from '#agents';
import { inputFrom } from '#api';
import { ToolChangeInput } from '#connections';
import { known } from '#policy';
import { NewRoleInput } from '#workspaces';
import type { Pace } from '../pace.js';
import { Mistakes, type Path } from './mistakes.js';
import { schema, type Configuration, type WantedRule } from './schema.js';

const KINDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
};

/** Checks all that can be checked without the workspace, apart from connections' servers. */
export async function readConfiguration(content: unknown, pace: Pace): Promise<Configuration> {
  const mistakes = new Mistakes();
  const { data, error } = schema.safeParse(content, { error: complaintOf });
  for (const issue of error?.issues ?? []) {
    const { path, message } = issue;
    if (issue.code !== 'unrecognized_keys') mistakes.add(path, `${nameOf(path)} ${message}.`);
    else
      for (const key of issue.keys)
        mistakes.add([...path, key], `${key} is not a field here. Check its spelling and indent.`);
  }
  mistakes.refuseIfAny();
  const configuration = known(data);

  const check = <Input>(path: Path, type: new () => Input, value: object) =>
    pace()
      .then(() => inputFrom(type, value))
      .catch((refusal: unknown) => mistakes.take(path, refusal));
  const checkRules = async (path: Path, rules: WantedRule[]): Promise<void> => {
    for (const [index, rule] of rules.entries()) {
      const checked = await check([...path, 'rules', index], RuleInput, rule);
      if (rule.limit && checked?.limit?.max) rule.limit.max = checked.limit.max;
    }
  };
  for (const [name, role] of configuration.roles)
    await check(['roles', name], NewRoleInput, { name, ...role });
  for (const [slug, { tools }] of configuration.connections)
    for (const [name, { group, fingerprint, description }] of tools) {
      const path = ['connections', slug, 'tools', name];
      if (!group !== !fingerprint) mistakes.add(path, 'Give group and fingerprint together.');
      if (description !== undefined)
        await check(path, ToolChangeInput, { pinnedDescription: description });
    }
  for (const [index, { name, waitSeconds, rules }] of configuration.agents.entries()) {
    await check(['agents', index], AgentInput, { name, waitSeconds });
    await checkRules(['agents', index], rules);
  }
  await checkRules([], configuration.rules);
  mistakes.refuseIfAny();
  return configuration;
}

/** It never quotes a value, which could be a secret. */
function complaintOf(issue: z.core.$ZodRawIssue): string {
  if (issue.input === undefined) return 'is required';
  if (issue.code === 'invalid_value')
    return `must be ${new Intl.ListFormat('en', { type: 'disjunction' }).format(issue.values.map(String))}`;
  if (issue.code === 'invalid_type') return `must be ${KINDS[issue.expected] ?? 'a mapping'}`;
  return 'is out of range';
}

function nameOf(path: Path): string {
  const last = path.at(-1) ?? 'The configuration';
  return typeof last === 'number' ? `An item of ${String(path.at(-2))}` : String(last);
}
