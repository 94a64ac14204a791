import type { Command } from 'commander';
import type { Schemas } from '#client';
import { agentNames, findAgent, openClient } from '../remote/index.js';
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

type Changes = Schemas['ChangesView'];
type ToolChange = Changes['tools'][number];

interface PublishOptions extends JsonOption, YesOption {
  dryRun?: boolean;
  digest?: string;
}

const STANDINGS = { hidden: 'hidden', refuse: 'refused', hold: 'waits', run: 'runs' };

export function addPublishCommands(program: Command): void {
  addCommand(program, 'publish <agent>', "show what the agent's draft changes, and publish it")
    .option('--dry-run', 'only show the changes, with their digest')
    .option('--digest <digest>', 'publish without asking, if the changes are still these')
    .option(...YES)
    .action(publish);
  addCommand(program, 'republish [agents...]', 'apply looser groups, switches and workspace rules')
    .option('--all', 'every agent')
    .option(...YES)
    .action(republish);
}

async function publish(given: string, options: PublishOptions): Promise<void> {
  const client = openClient();
  const { id, name } = await findAgent(client, given);
  const changes = await client.agentChanges({ id });
  if (options.dryRun)
    return show(options, changes, () => [...describe(changes), `Digest: ${changes.digest}`]);
  preview(options, describe(changes));
  if (options.digest === undefined) await confirm(options, `Publish ${name}?`);
  const digest = options.digest ?? changes.digest;
  const { version } = await client.publishAgent({ id, body: { digest } });
  await show(options, { id, version, changes }, () => [`Published version ${version} of ${name}.`]);
}

function describe({ tools, released }: Changes): string[] {
  return [
    ...(tools.length === 0
      ? ['No tool changes.']
      : table(tools, {
          TOOL: ({ agentName }) => agentName,
          NOW: ({ from }) => STANDINGS[from],
          AFTER: ({ to }) => STANDINGS[to],
          NOTE: noteOn,
        })),
    ...(released.length > 0 ? [`No longer held for review: ${released.join(', ')}.`] : []),
  ];
}

function noteOn({ liftsRestriction, rulesBegun = [], rulesEnded = [] }: ToolChange): string {
  return [
    ...(liftsRestriction ? ['A restriction is lifted.'] : []),
    ...rulesEnded.map((rule) => `The rule ${rule} ends.`),
    ...rulesBegun.map((rule) => `The allow rule ${rule} begins.`),
  ].join(' ');
}

async function republish(
  given: string[],
  options: JsonOption & YesOption & { all?: boolean },
): Promise<void> {
  if (Boolean(options.all) === given.length > 0)
    throw new Error('Either name the agents, or give --all.');
  const client = openClient();
  const ids: string[] = [];
  for (const name of given) ids.push((await findAgent(client, name)).id);
  const which = options.all ? 'every agent' : count(ids.length, 'agent');
  await confirm(options, `Republish ${which}? \`agents show\` tells what changes for each.`);
  const { agents } = await client.republishAgents({ body: { agents: options.all ? 'all' : ids } });
  await show(options, agents, async () => {
    const nameOf = await agentNames(client);
    const lines = agents.map(({ id, version }) => `Published version ${version} of ${nameOf(id)}.`);
    return lines.length > 0 ? lines : ['No agent had anything to republish.'];
  });
}
