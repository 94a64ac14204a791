import { randomBytes } from 'node:crypto';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { jest } from '@jest/globals';
import pg from 'pg';
import { runCountersign, spawnCountersign, startCountersign } from '../support/countersign.js';
import { eventually } from '../support/eventually.js';
import { cutLock } from '../support/locks.js';
import { dumpOf, Office } from './fixture.js';

// Each test starts Countersign several times.
jest.setTimeout(300_000);

const newKey = () => randomBytes(32).toString('base64');
const rotateMaster = ['keys', 'rotate-master'];
const serve = (settings) => runCountersign(['serve'], { ...settings, PORT: 0 });
let office;

/** One instance for the tests of a block. */
function useOffice(settings) {
  beforeAll(async () => {
    office = await Office.open(settings);
  });
  afterAll(() => office.close());
}

/** Calls for one new visitor after another, each of whom gets a data key, until `work` is done. */
async function callsDuring({ call, pass }, work) {
  const calls = [];
  let isDone = false;
  const result = work.finally(() => (isDone = true));
  while (!isDone) {
    calls.push(await call('stock', { n: calls.length }, await pass({ id: newKey() })));
    await sleep(250);
  }
  return { calls, result: await result };
}

async function expectReadable(calls) {
  for (const [n, { id }] of calls.entries())
    expect(await office.owner.get(`/calls/${id}`)).toMatchObject({
      status: 'succeeded',
      arguments: { n },
    });
}

describe('with the master key in the data folder', () => {
  const folder = mkdtempSync(join(tmpdir(), 'countersign-keys-'));
  useOffice({ MASTER_KEY: '', DATA_DIR: folder });
  afterAll(() => rmSync(folder, { recursive: true }));

  it('rotates the signing key while serving: old exports verify, and new ones with either key', async () => {
    const shop = await office.shop();
    const [old, { publicKey: oldKey }] = [
      await office.export(),
      await office.owner.get('/audit/key'),
    ];
    const rotation = runCountersign(['keys', 'rotate-signing'], office.node.settings);
    const { calls, result } = await callsDuring(shop, rotation);

    const { publicKey, earlier } = await office.owner.get('/audit/key');
    expect(result).toMatchObject({ code: 0, stdout: publicKey });
    expect(earlier).toMatchObject([{ publicKey: oldKey }]);
    const text = await office.export();
    for (const key of [oldKey, publicKey])
      expect(await office.verify(text, { key, checkpoints: old })).toMatchObject({
        code: 0,
        callsStarted: calls.length,
      });
    const client = { URL: office.node.url, TOKEN: office.owner.token };
    const all = await runCountersign(['audit', 'key', '--all'], client);
    for (const key of [oldKey, all.stdout])
      expect((await office.verify(old, { key })).code).toBe(0);
    expect((await office.verify(old, { key: publicKey })).code).toBe(1);
  });

  it('rotates a master key in the data folder while serving, and then needs the new one', async () => {
    const file = join(folder, 'master.key');
    const shop = await office.shop();
    const old = readFileSync(file, 'utf8');
    const { calls, result } = await callsDuring(
      shop,
      runCountersign(rotateMaster, office.node.settings),
    );
    expect(result.code).toBe(0);
    calls.push(await shop.call('stock', { n: calls.length }, await shop.pass({ id: 'after' })));
    expect(readdirSync(folder)).toEqual(['master.key']);

    await office.node.stop();
    expect((await serve({ ...office.node.settings, MASTER_KEY: old })).code).toBe(1);
    await office.node.start();
    await expectReadable(calls);
    expect((await office.verify(await office.export())).code).toBe(0);
  });
});

describe('with the master key in the settings', () => {
  useOffice();

  it('rotates a master key in the settings once every node has the next, even if cut off', async () => {
    const shop = await office.shop();
    const pass = await shop.pass({ id: 'first' });
    const calls = [await shop.call('stock', { n: 0 }, pass)];
    await shop.pass({ id: 'gone' });
    const { person: erased } = await office.owner.post('/erasures', { visitor: 'gone' });
    const old = office.node.settings;
    const both = { ...old, NEXT_MASTER_KEY: newKey() };
    const onlyNew = { ...old, MASTER_KEY: both.NEXT_MASTER_KEY };
    const refusal = (words) => ({ code: 1, stderr: expect.stringContaining(words) });
    expect(await runCountersign(rotateMaster, old)).toMatchObject(
      refusal('set COUNTERSIGN_NEXT_MASTER_KEY'),
    );
    expect(await runCountersign(rotateMaster, both)).toMatchObject(
      refusal('1 of the running nodes cannot'),
    );

    await office.node.stop();
    office.node.settings = both;
    await office.node.start();
    // A lock on one key holds the rotation halfway.
    const holder = new pg.Client(old.DATABASE_URL);
    await holder.connect();
    await holder.query('begin');
    await holder.query('select from data_keys where subject = $1 for update', [calls[0].person]);
    const run = spawnCountersign(rotateMaster, both);
    const stuck =
      "select pid from pg_stat_activity where wait_event_type = 'Lock' and datname = current_database() and query like 'update data_keys%'";
    await eventually(async () => expect(await office.sql(stuck)).toHaveLength(1));
    await cutLock(old.DATABASE_URL, 'master-key');
    await holder.end();
    expect(await run.closed).toEqual([1, null]);
    calls.push(await shop.call('stock', { n: 1 }, await shop.pass({ id: 'midway' })));
    for (const refused of await Promise.all([old, onlyNew].map(serve)))
      expect(refused).toMatchObject(refusal('is unfinished'));

    expect((await runCountersign(rotateMaster, both)).code).toBe(0);
    await office.node.stop();
    office.node = await startCountersign({ ...onlyNew, PORT: office.node.port });
    await expectReadable(calls);
    expect((await shop.call('stock', {}, pass)).status).toBe('succeeded');
    expect(
      await office.sql('select length(wrapped) from data_keys where subject = $1', [erased]),
    ).toEqual([{ length: 0 }]);
  });

  it('refuses a wrong or missing master key, and changes nothing', async () => {
    await office.shop();
    await office.node.stop();
    const { settings } = office.node;
    const before = await dumpOf(settings.DATABASE_URL);
    const folder = join(office.folder, 'data');
    for (const MASTER_KEY of [newKey(), ''])
      expect(await serve({ ...settings, MASTER_KEY, DATA_DIR: folder })).toMatchObject({
        code: 1,
        stderr: expect.stringMatching(/^The master key is missing, or is not the one.*\n$/),
      });
    expect(await dumpOf(settings.DATABASE_URL)).toEqual(before);
    expect(existsSync(folder)).toBe(false);
  });
});
