import { Option, type Command } from 'commander';
import { CHOICES, each } from '#client';
import { agentNames, openClient } from '../remote/index.js';
import {
  addCommand,
  show,
  table,
  tell,
  time,
  wholeNumber,
  type JsonOption,
} from '../terminal/index.js';
import { describeCall, statusOf, type Call } from './describe.js';
import { addFilterOptions, filterFrom, type Filter } from './filter.js';

interface ListOptions extends JsonOption, Filter {
  status?: Call['status'];
  limit: number;
}

export function addCallCommands(program: Command): void {
  const group = program.command('calls').description('list and read calls');
  addFilterOptions(addCommand(group, 'list', 'list calls, newest first'))
    .addOption(
      new Option('--status <status>', 'only calls with this status').choices(CHOICES.callStatus),
    )
    .option('--limit <n>', 'how many; 0 is all', wholeNumber, 50)
    .action(list);
  addCommand(group, 'show <id>', 'show one, with its arguments and result').action(showOne);
}

async function list(options: ListOptions): Promise<void> {
  const client = openClient();
  const limit = options.limit || Infinity;
  const filter = { ...(await filterFrom(client, options)), status: options.status };
  const calls: Call[] = [];
  for await (const call of each(client.calls, { ...filter, limit: Math.min(limit + 1, 1000) }))
    if (calls.push(call) > limit) break;
  const hasMore = calls.splice(limit).length > 0;
  await show(options, calls, async () => {
    if (calls.length === 0) return ['No calls.'];
    const nameOf = await agentNames(client);
    return table(calls, {
      ID: ({ id }) => id,
      REQUESTED: ({ requestedAt }) => time(requestedAt),
      AGENT: ({ agent }) => nameOf(agent),
      TOOL: ({ tool }) => tool,
      STATUS: statusOf,
    });
  });
  if (hasMore) tell(`These are the newest ${limit}. Raise --limit for more.`);
}

async function showOne(id: string, options: JsonOption): Promise<void> {
  const client = openClient();
  const call = await client.call({ id });
  await show(options, call, () => describeCall(client, call));
}
