import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { INestApplicationContext } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { GrantTools, IssueKey } from '#agents';
import type { MemberPrincipal } from '#api';
import { ConfirmTools, CreateConnection } from '#connections';
import { Database } from '#database';
import { newId } from '#runtime';
import { startStarter, type Starter } from '#starter';
import { ChangePolicy, Policies } from '#workspaces';

export type Shop = Starter & { token: string };

/** Runs the starter shop where it ran before, since its connection keeps that address. */
export async function openShop(dataDir: string): Promise<Shop> {
  const file = join(dataDir, 'sample.json');
  const { port, token } = existsSync(file)
    ? (JSON.parse(await readFile(file, 'utf8')) as { port: number; token: string })
    : { port: 0, token: randomBytes(24).toString('hex') };
  const starter = await startStarter({ port, token }).catch((cause: unknown) => {
    throw new Error(`The sample shop's port ${port} is in use. Free it, or leave out --sample.`, {
      cause,
    });
  });
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  const place = { port: Number(new URL(starter.url).port), token };
  if (port === 0) await writeFile(file, JSON.stringify(place), { mode: 0o600, flush: true });
  return { ...starter, token };
}

/** On an empty workspace, does what an admin would do first. Returns the sample agent's key. */
export function addSample(
  app: INestApplicationContext,
  owner: MemberPrincipal,
  shop: Shop,
): Promise<string | undefined> {
  return app.get(Database).locked('sample', async () => {
    const { connections, agents } = await app.get(Policies).current(owner.workspace);
    if (connections.size + agents.size > 0) return undefined;
    const commands = app.get(CommandBus);
    const auth = { type: 'bearer', token: shop.token } as const;
    const { id: connection } = await commands.execute(
      new CreateConnection(owner, { name: 'Shop', url: shop.url, auth }),
    );
    await commands.execute(new ConfirmTools(owner, connection, { tools: 'pending' }));
    const agent = newId();
    await commands.execute(
      new ChangePolicy(owner, { type: 'CreateAgent', agent, name: 'Sample agent' }),
    );
    await commands.execute(new GrantTools(owner, agent, { connection, tools: 'all' }));
    await commands.execute(new ChangePolicy(owner, { type: 'PublishAgent', agent }));
    return (await commands.execute(new IssueKey(owner, agent, { name: 'Sample key' }))).key;
  });
}
