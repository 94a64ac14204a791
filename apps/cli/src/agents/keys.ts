import type { Command } from 'commander';
import { all, type Schemas } from '#client';
import { findAgent, openClient, pick } from '../remote/index.js';
import {
  addCommand,
  confirm,
  show,
  table,
  tell,
  time,
  YES,
  type JsonOption,
  type YesOption,
} from '../terminal/index.js';

export function addKeyCommands(group: Command): void {
  addCommand(group, 'keys <agent>', 'list its keys').action(list);
  addCommand(group, 'issue-key <agent>', 'print a new key, which is shown only once')
    .option('--name <name>', 'what the key is for')
    .option('--outlast-token', 'keep it working after your API token expires')
    .action(issue);
  addCommand(group, 'revoke-key <agent> <key>', 'end a key, given its name or id')
    .option(...YES)
    .action(revoke);
}

async function list(given: string, options: JsonOption): Promise<void> {
  const client = openClient();
  const keys = await all(client.keys, { id: (await findAgent(client, given)).id });
  await show(options, keys, () =>
    keys.length === 0
      ? ['No keys.']
      : table(keys, {
          NAME: ({ name }) => name,
          MADE: ({ createdAt }) => time(createdAt),
          EXPIRES: ({ expiresAt }) => (expiresAt ? time(expiresAt) : 'never'),
          ID: ({ id }) => id,
        }),
  );
}

/** The key alone goes to standard output, so that a script can take it. */
async function issue(given: string, options: JsonOption & Schemas['KeyInput']): Promise<void> {
  const client = openClient();
  const { id, name } = await findAgent(client, given);
  const body = { name: options.name, outlastToken: options.outlastToken };
  const issued = await client.issueKey({ id, body });
  tellOfExpiry(issued);
  if (!options.json) tell(`A new key for ${name}, shown only this once:`);
  await show(options, issued, () => [issued.key]);
}

export function tellOfExpiry({ expiresAt }: Schemas['NewKeyView']): void {
  if (expiresAt)
    tell(
      `The key expires with your API token, at ${time(expiresAt)}. For one that lasts, add --outlast-token.`,
    );
}

async function revoke(
  given: string,
  which: string,
  options: JsonOption & YesOption,
): Promise<void> {
  const client = openClient();
  const { id, name } = await findAgent(client, given);
  const key = pick('key', await all(client.keys, { id }), which, [(one) => one.name]);
  await confirm(options, `Revoke the key ${key.name ?? key.id} of ${name}?`);
  await client.revokeKey({ id, keyId: key.id });
  await show(options, { id: key.id }, () => ['Revoked the key.']);
}
