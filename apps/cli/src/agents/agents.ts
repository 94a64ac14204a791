import { Option, type Command } from 'commander';
import { all, CHOICES, type Schemas } from '#client';
import { findAgent, openClient, type Agent } from '../remote/index.js';
import {
  addCommand,
  confirm,
  fields,
  listed,
  show,
  table,
  wholeNumber,
  YES,
  type JsonOption,
  type YesOption,
} from '../terminal/index.js';
import { addKeyCommands } from './keys.js';

type Settings = JsonOption & Schemas['AgentChangeInput'];

export function addAgentCommands(program: Command): void {
  const group = program.command('agents').description('list and manage agents, and their keys');
  addCommand(group, 'list', 'list the agents').action(list);
  addCommand(group, 'show <agent>', 'show one, with what runs and what waits')
    .option('--at <moment>', "as it was at an ISO time or an event's position")
    .action(showOne);
  addCommand(group, 'grants <agent>', "list the draft's grants").action(grants);
  addSettings(addCommand(group, 'create <name>', 'create an agent with no tools')).action(create);
  addSettings(addCommand(group, 'change <agent>', 'change its name or mode'))
    .option('--name <name>', 'a new name')
    .action(change);
  addCommand(group, 'remove <agent>', 'remove it, with its keys')
    .option(...YES)
    .action(remove);
  addKeyCommands(group);
}

function addSettings(command: Command): Command {
  return command
    .addOption(new Option('--mode <mode>', 'which groups wait for review').choices(CHOICES.mode))
    .option('--hold <groups>', 'for mode custom, such as message,state', listed)
    .option('--wait-seconds <n>', 'how long a request stays open, from 0 to 55', wholeNumber);
}

async function list(options: JsonOption): Promise<void> {
  const agents = await all(openClient().agents, {});
  await show(options, agents, () =>
    agents.length === 0
      ? ['No agents yet. Add one with `countersign agents create NAME`.']
      : table(agents, {
          NAME: ({ name }) => name,
          MODE: ({ mode }) => mode,
          VERSION: ({ version }) => version || 'draft',
          ID: ({ id }) => id,
        }),
  );
}

async function showOne(given: string, options: JsonOption & { at?: string }): Promise<void> {
  const client = openClient();
  const agent = await findAgent(client, given);
  const policy = await client.agentPolicy({ id: agent.id, at: options.at });
  const { version, mode, held: hold, tools } = policy;
  await show(options, { ...agent, policy }, () => [
    ...describe({ ...agent, version, mode, hold }),
    '',
    ...(tools.length === 0
      ? ['It has no published tools.']
      : table(tools, {
          TOOL: ({ agentName }) => agentName,
          GROUP: ({ group }) => group,
          REVIEW: ({ review }) => review,
          'ON REPUBLISH': ({ onRepublish }) => onRepublish,
          WHY: ({ reason }) => reason,
        })),
  ]);
}

async function grants(given: string, options: JsonOption): Promise<void> {
  const client = openClient();
  const granted = await all(client.grants, { id: (await findAgent(client, given)).id });
  await show(options, granted, () =>
    granted.length === 0
      ? ['No grants yet. Add some with `countersign grant`.']
      : table(granted, {
          TOOL: ({ agentName }) => agentName,
          PUBLISHED: ({ published }) => (published ? 'yes' : 'no'),
          OPTIONS: ({ bind, sensitive, enabled, required }) =>
            [
              ...Object.entries(bind).map(([argument, field]) => `${argument}=${field}`),
              ...(sensitive ? ['sensitive'] : []),
              ...(required ? ['required'] : []),
              ...(enabled ? [] : ['off']),
            ].join(', '),
        }),
  );
}

async function create(name: string, { json, ...settings }: Settings): Promise<void> {
  const agent = await openClient().createAgent({ body: { ...settings, name } });
  await show({ json }, agent, () => describe(agent));
}

async function change(given: string, { json, ...body }: Settings): Promise<void> {
  if (Object.keys(body).length === 0)
    throw new Error('Say what to change: --name, --mode, --hold or --wait-seconds.');
  const client = openClient();
  const before = await findAgent(client, given);
  const agent = await client.changeAgent({ id: before.id, body });
  const isLooser = before.hold.some((group) => !agent.hold.includes(group));
  await show({ json }, agent, () => [
    ...describe(agent),
    ...(isLooser ? ['', 'What is no longer held keeps waiting until the next publish.'] : []),
  ]);
}

async function remove(given: string, options: JsonOption & YesOption): Promise<void> {
  const client = openClient();
  const { id, name } = await findAgent(client, given);
  await confirm(options, `Remove ${name}? Its keys stop working.`);
  await client.removeAgent({ id });
  await show(options, { id }, () => [`Removed ${name}.`]);
}

function describe({ name, id, mode, hold, version }: Agent): string[] {
  return fields({
    Name: name,
    Id: id,
    Mode: `${mode} (holds ${hold.join(', ') || 'no group'})`,
    Version: version || 'not published',
  });
}
