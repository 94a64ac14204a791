import { Option, type Command } from 'commander';
import { all, CHOICES, type Client } from '#client';
import { findConnection, openClient, type Connection } from '../remote/index.js';
import {
  addCommand,
  confirm,
  count,
  preview,
  show,
  table,
  YES,
  type JsonOption,
  type YesOption,
} from '../terminal/index.js';
import { describeTool, findTools, type Tool } from './tools.js';

interface ConfirmOptions extends JsonOption, YesOption {
  group?: NonNullable<Tool['group']>;
  fingerprint?: string;
}

/** What is put to the person, and what is left for a closer look. */
interface Proposal {
  tools: Tool[];
  lines: string[];
  skipped: { name: string; reason: string }[];
}

export function addConfirmCommand(program: Command): void {
  addCommand(program, 'confirm', 'confirm what tools do, after reading it')
    .argument('<connection>', 'its slug, name or id')
    .argument('[tools...]', 'by default, every new tool that has no warning')
    .addOption(new Option('--group <group>', 'in place of the suggestion').choices(CHOICES.group))
    .option('--fingerprint <hash>', 'for one tool: only if this is still its definition')
    .option(...YES)
    .action(confirmTools);
}

async function confirmTools(
  given: string,
  names: string[],
  options: ConfirmOptions,
): Promise<void> {
  if (options.group && names.length === 0) throw new Error('Name the tools that --group is for.');
  if (options.fingerprint !== undefined && names.length !== 1)
    throw new Error('Name the one tool that --fingerprint is for.');
  const client = openClient();
  const connection = await findConnection(client, given);
  const { tools, lines, skipped } = await (names.length > 0
    ? named(client, connection, names)
    : pending(client, connection));

  let confirmed = 0;
  if (tools.length > 0) {
    preview(options, lines);
    await confirm(
      options,
      `Confirm ${count(tools.length, 'tool')} as ${options.group ?? 'suggested'}?`,
    );
    // With the fingerprints that were shown, so that a tool which changes meanwhile is refused.
    const seen = tools.map(({ name, fingerprint, suggestion }) => ({
      name,
      fingerprint: options.fingerprint ?? fingerprint!,
      group: options.group ?? suggestion?.group,
    }));
    ({ confirmed } = await client.confirmTools({ id: connection.id, body: { tools: seen } }));
  }
  await show(options, { confirmed, skipped }, () => [
    tools.length > 0 ? `Confirmed ${count(confirmed, 'tool')}.` : 'No new tools to confirm.',
    ...skipped.map(({ name, reason }) => `Left out ${name}: ${reason} Confirm it by name.`),
  ]);
}

async function named(client: Client, connection: Connection, names: string[]): Promise<Proposal> {
  const tools = await findTools(client, connection, names);
  const unusable = tools.find(({ available }) => !available);
  if (unusable) throw new Error(`That tool cannot be confirmed. ${unusable.reason}`);
  return { tools, lines: tools.flatMap((tool) => [...describeTool(tool), '']), skipped: [] };
}

async function pending(client: Client, { id }: Connection): Promise<Proposal> {
  const listed = await all(client.connectionTools, { id, available: true });
  const tools: Tool[] = [];
  const skipped: Proposal['skipped'] = [];
  for (const tool of listed.filter(({ state }) => state !== 'confirmed')) {
    const changed = tool.state === 'changed' ? ['It has changed since it was confirmed.'] : [];
    const reason = [...changed, ...tool.flags].join(' ');
    if (reason) skipped.push({ name: tool.name, reason });
    else tools.push(tool);
  }
  const lines = table(tools, {
    TOOL: ({ name }) => name,
    SUGGESTED: ({ suggestion }) => suggestion?.group,
    WHY: ({ suggestion }) => suggestion?.reasons.join(' '),
  });
  return { tools, lines, skipped };
}
