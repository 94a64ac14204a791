import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { CallQueue } from '#calls';
import { Cluster, Database } from '#database';
import { PostgresEventLog } from '#event-log';
import { newId, Settings, Upkeep } from '#runtime';
import { MasterKeys, Secrets, Vault } from '#vault';
import { Checkpoints } from '../../libs/audit/src/sealing/checkpoints.js';
import { Sealer } from '../../libs/audit/src/sealing/sealer.js';
import { SigningKeys } from '../../libs/audit/src/sealing/signing-keys.js';
import { createDatabase } from '../support/database.js';
import { eventually } from '../support/eventually.js';
import { wireTo } from './suite/wire.js';

/** Longer than a stalled node keeps a lock. */
const SLOW_MS = 7500;
const keys = { masterKey: randomBytes(32).toString('base64'), dataDir: 'unused' };
const closers = [];
let url, steady;

/** A node's view of the one database, through a wire of its own. */
async function openNode() {
  const wired = await wireTo(url);
  const database = await Database.open(wired.url, []);
  closers.push(() => database.close().finally(() => wired.wire.close()));
  const masterKeys = new MasterKeys(keys);
  await masterKeys.reload();
  const vault = await Vault.open(database, masterKeys);
  return { wire: wired.wire, database, vault, secrets: new Secrets(database, vault) };
}

/** A promise with its `resolve`. */
function signal() {
  let give;
  return Object.assign(new Promise((resolve) => (give = resolve)), { give });
}

beforeAll(async () => {
  url = await createDatabase();
  steady = await openNode();
});
afterAll(() => Promise.all(closers.map((close) => close())));

it.concurrent("takes no lock from slow work, nor from somebody else's session", async () => {
  const stranger = new pg.Client(url);
  await stranger.connect();
  await stranger.query("begin; select pg_advisory_xact_lock(hashtextextended('theirs', 0))");
  const [order, holding] = [[], signal()];
  const slow = steady.database.locked('slow', async () => {
    holding.give();
    await sleep(SLOW_MS);
    order.push('holder');
  });
  await holding;
  const waiting = ['slow', 'theirs'].map((name) =>
    steady.database.locked(name, async () => order.push('waiter')),
  );
  await slow;
  await stranger.query('commit');
  await Promise.all([...waiting, stranger.end()]);
  expect(order).toEqual(['holder', 'waiter', 'waiter']);
});

it.concurrent('takes the lock from a node that stops before the end of its statement', async () => {
  const stalled = new pg.Client({ ...steady.database.connection, connectionString: url });
  await stalled.on('error', () => undefined).connect();
  // With no Sync, PostgreSQL neither commits nor counts the session as idle.
  stalled.connection.sync = () => stalled.connection.flush();
  const held = signal();
  stalled.connection.once('commandComplete', held.give);
  const ended = stalled
    .query('select pg_advisory_xact_lock(hashtextextended($1, 0))', ['half'])
    .catch(({ code }) => code);
  await held;
  await steady.database.locked('half', async () => undefined);
  expect(await ended).toBe('57P01');
});

it.concurrent('lets a silent node lose its lock, write nothing late, and come back', async () => {
  const { wire, database, secrets } = await openNode();
  const subject = { workspace: newId() };
  const [holding, overtaken] = [signal(), signal()];
  await secrets.put(subject, 'token', 'first');
  const late = secrets.update(subject, 'token', async () => {
    wire.silence();
    holding.give();
    await overtaken;
    return 'stale';
  });
  await holding;
  const unanswered = database.query('select').catch(({ message }) => message);
  await steady.secrets.update(subject, 'token', async () => 'newer');
  // The old connections never answer again, as after a failover.
  wire.mend();
  expect(await unanswered).toMatch(/terminated/);
  overtaken.give();
  await expect(late).rejects.toThrow(/not queryable/);
  expect(await secrets.get(subject.workspace, 'token')).toBe('newer');
});

it.concurrent('stores no checkpoint from a round that has lost its lock', async () => {
  const { wire, database } = await openNode();
  const log = new PostgresEventLog(steady.database, new Cluster(steady.database));
  const checkpoints = new Checkpoints(steady.database);
  const signingKeys = new SigningKeys(steady.secrets);
  const cutOff = { current: () => (wire.cut(), signingKeys.current()) };
  const workspace = newId();
  const events = [{ type: 'Noted', data: {} }];
  await log.append({ workspace, stream: 'notes', expectedVersion: 0, actor: 'system', events });

  await expect(
    new Sealer(log, database, checkpoints, cutOff, new Upkeep()).seal(),
  ).rejects.toThrow();
  expect(await checkpoints.latest(workspace)).toBeUndefined();
  await new Sealer(log, steady.database, checkpoints, signingKeys, new Upkeep()).seal();
  expect(await checkpoints.latest(workspace)).toMatchObject({ events: 1 });
});

it.concurrent('queues calls after the database was away for the first one', async () => {
  const { wire, database, vault } = await openNode();
  const [queue, other] = [database, steady.database].map(
    (each) => new CallQueue(each, vault, Settings.read({})),
  );
  const taken = [];
  const stop = await other.consume(async ({ id }) => void taken.push(id));
  wire.server.prependOnceListener('connection', () => setImmediate(() => wire.cut()));
  await eventually(() => {
    queue.add({ workspace: newId(), id: 'approved' });
    expect(taken).toContain('approved');
  });
  await stop();
  await queue.onApplicationShutdown();
});
