import { Option, type Command } from 'commander';
import { all, CHOICES, type Client, type Schemas, stringifyJson } from '#client';
import { findConnection, openClient, unknown, type Connection } from '../remote/index.js';
import {
  addCommand,
  count,
  fields,
  indented,
  jsonLines,
  quoted,
  show,
  table,
  type JsonOption,
} from '../terminal/index.js';

export type Tool = Schemas['ToolView'];

export function addToolCommands(program: Command): void {
  const group = program.command('tools').description("list and read a connection's tools");
  addCommand(group, 'list <connection>', 'list the tools, with their review groups')
    .addOption(new Option('--state <state>', 'only those in this state').choices(CHOICES.toolState))
    .action(list);
  addCommand(group, 'show <connection> <tool>', 'show its definition, and what has changed').action(
    showOne,
  );
  addCommand(group, 'off <connection> <tools...>', 'hide tools from every agent, at once').action(
    switchTo(false),
  );
  addCommand(group, 'on <connection> <tools...>', "undo that, at each agent's next publish").action(
    switchTo(true),
  );
}

/** The tools with these names: the vendor's, or the ones that agents use. */
export async function findTools(
  client: Client,
  { id }: Connection,
  names: string[],
): Promise<Tool[]> {
  const tools = await all(client.connectionTools, { id });
  const byName = new Map([
    ...tools.map((tool) => [tool.agentName, tool] as const),
    ...tools.map((tool) => [tool.name, tool] as const),
  ]);
  const found = names.map((name) => {
    const tool = byName.get(name);
    if (tool) return tool;
    throw unknown(
      'tool',
      name,
      tools.map((one) => one.name),
    );
  });
  return [...new Set(found)];
}

export function describeTool(tool: Tool): string[] {
  const { suggestion, description, differences } = tool;
  const hints = stringifyJson(tool.annotations);
  const valueOf = (value: unknown): string =>
    value === undefined ? 'absent' : stringifyJson(value);
  return [
    ...fields({
      Tool: tool.name,
      'For agents': tool.agentName,
      State: tool.available ? tool.state : `not available: ${tool.reason}`,
      Group: tool.group,
      Suggested: suggestion && `${suggestion.group}: ${suggestion.reasons.join(' ')}`,
      'The server says': hints === '{}' ? undefined : hints,
      Warnings: tool.flags.join(' '),
      Fingerprint: tool.fingerprint,
    }),
    ...(description ? ['Description:', ...quoted(description)] : []),
    ...differences.flatMap(({ path, before, after }) => [
      `Changed since it was confirmed: ${path}`,
      `  - ${valueOf(before)}`,
      `  + ${valueOf(after)}`,
    ]),
  ];
}

async function list(given: string, options: JsonOption & { state?: Tool['state'] }): Promise<void> {
  const client = openClient();
  const { id } = await findConnection(client, given);
  const tools = await all(client.connectionTools, { id, state: options.state });
  await show(options, tools, () =>
    tools.length === 0
      ? ['No tools.']
      : table(tools, {
          TOOL: ({ name }) => name,
          STATE: ({ state }) => state,
          GROUP: ({ group }) => group,
          SUGGESTED: ({ suggestion }) => suggestion?.group,
          NOTE: ({ reason, enabled, flags }) =>
            reason ?? [...(enabled ? [] : ['Switched off.']), ...flags].join(' '),
        }),
  );
}

async function showOne(given: string, name: string, options: JsonOption): Promise<void> {
  const client = openClient();
  const tool = (await findTools(client, await findConnection(client, given), [name]))[0]!;
  await show(options, tool, () => [
    ...describeTool(tool),
    'Arguments:',
    ...indented(jsonLines(tool.inputSchema)),
  ]);
}

function switchTo(enabled: boolean) {
  return async (given: string, names: string[], options: JsonOption): Promise<void> => {
    const client = openClient();
    const connection = await findConnection(client, given);
    const changed: Tool[] = [];
    for (const { name } of await findTools(client, connection, names))
      changed.push(await client.changeTool({ id: connection.id, name, body: { enabled } }));
    const when = enabled ? "on. It applies at each agent's next publish" : 'off';
    await show(options, changed, () => [`Switched ${count(changed.length, 'tool')} ${when}.`]);
  };
}
