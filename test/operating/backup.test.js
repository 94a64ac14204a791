import { once } from 'node:events';
import * as fs from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { ArchiveReader, backUp, restore } from '../../dist/libs/backup/src/index.js';
import { Database } from '../../dist/libs/database/src/index.js';
import { dumpOf, Office, until } from '../audit/fixture.js';
import { runCountersign, startCountersign } from '../support/countersign.js';
import { createDatabase, sql } from '../support/database.js';
import { eventually } from '../support/eventually.js';
import { startMockVendor, tool } from '../support/mock-vendor.js';

let office, source, shop, other, file, key, open, plan;
const acknowledged = [];
const inFolder = (name) => join(office.folder, name);

async function run(args, settings, options) {
  const { code, stderr } = await runCountersign(args, settings, options);
  if (code !== 0) throw new Error(stderr);
  return stderr;
}

async function backupOf(url, settings) {
  const database = await Database.connect(url, []);
  let bytes;
  await backUp(database, settings, true, async (backup) => (bytes = await buffer(backup)));
  await database.close();
  return bytes;
}

/** Restores without setting the stops, as if the command had been killed right after its commit. */
async function load(bytes, url, settings, edit = (manifest) => manifest) {
  const archive = new ArchiveReader(Readable.from([bytes]));
  const manifest = edit(await archive.manifest());
  const database = await Database.connect(url, []);
  await restore(database, { databaseUrl: url, ...settings }, archive, manifest).finally(() =>
    database.close(),
  );
}

// An instance with its key in the data folder and a call in every open state, backed up under load.
beforeAll(async () => {
  office = new Office();
  office.vendor = await startMockVendor({ tools: ['stock', 'refund', 'note'].map((n) => tool(n)) });
  const settings = { MASTER_KEY: undefined, DATA_DIR: inFolder('first') };
  office.node = await startCountersign(settings, ['serve', '--no-worker']);
  key = fs.readFileSync(inFolder('first/master.key'), 'utf8').trim();
  source = office.node.settings.DATABASE_URL;
  other = await office.workspace();
  shop = await office.shop({ agent: { mode: 'guarded' } });
  open = {
    waiting: await shop.call('refund', { order: 1 }),
    approved: await shop.call('refund', { order: 2 }),
  };
  await office.owner.post(`/calls/${open.approved.id}/approve`);
  const stalled = new Promise((resolve) => office.vendor.once('tools/call', resolve));
  const noting = shop.call('note');
  const turn = await stalled;
  open.running = { id: turn.params._meta['countersign/idempotencyKey'] };
  const calls = [{ tool: `${shop.slug}__refund`, arguments: { order: 3 } }];
  plan = await office.owner.as(shop.agent.key).post('/plans', { calls });
  await office.owner.post(`/plans/${plan.id}/approve`);

  let isLoaded = true;
  const answered = [];
  const clients = Array.from({ length: 2 }, async (_, client) => {
    while (isLoaded) answered.push((await shop.call('stock', { client })).id);
  });
  await eventually(() => expect(answered.length).toBeGreaterThan(20));
  acknowledged.push(...answered);
  file = inFolder('instance.backup');
  await run(['backup', file], office.node.settings);
  isLoaded = false;
  turn.proceed();
  await Promise.all([...clients, noting]);
  await office.node.stop();
  office.vendor.reset();
});
afterAll(() => office.close());

describe('restored into an embedded database', () => {
  let said;
  beforeAll(async () => {
    const { OWNER_TOKEN, OPERATOR_TOKEN } = office.node.settings;
    const settings = { DATA_DIR: inFolder('second'), OWNER_TOKEN, OPERATOR_TOKEN };
    said = await run(['restore', '-'], settings, { input: fs.readFileSync(file) });
    office.node.settings = { ...settings, ALLOW_HOSTS: '127.0.0.1' };
    office.node.args = ['serve'];
    await office.node.start();
  });
  afterAll(() => office.node.stop());

  it('keeps the backup and its key private', () => {
    for (const path of [file, inFolder('second/master.key')])
      expect(fs.statSync(path).mode & 0o777).toBe(0o600);
  });

  it('has every call that was answered before the backup, and can read it', async () => {
    const calls = await office.owner.list('/calls');
    const succeeded = calls.filter(({ status }) => status === 'succeeded').map(({ id }) => id);
    expect(succeeded).toEqual(expect.arrayContaining(acknowledged));
    expect((await office.owner.get(`/calls/${open.waiting.id}`)).arguments).toEqual({ order: 1 });
  });

  it('is stopped in every workspace, and says what to do', async () => {
    expect(said).toMatch(/Workspaces stopped: 2\..*Plans ended: 1\..*erase again/s);
    for (const owner of [office.owner, other])
      expect(await owner.list('/stops')).toMatchObject([
        { agent: null, stoppedBy: 'operator', reason: expect.stringContaining('backup of 20') },
      ]);
    expect(await shop.call('stock')).toMatchObject({ status: 'refused' });
  });

  it('runs nothing again once the stop is lifted, even if the agent asks again', async () => {
    const [stop] = await office.owner.list('/stops');
    await office.owner.delete(`/stops/${stop.id}`);
    for (const call of Object.values(open))
      expect(await until(office.owner, call, 'outcome_unknown')).toMatchObject({
        reason: expect.stringContaining('may have run'),
      });
    const repeats = [shop.call('refund', { order: 1 }), shop.call('refund', { order: 2 })];
    expect(await Promise.all([...repeats, shop.call('note')])).toMatchObject(
      Object.values(open).map(({ id }) => ({ id, status: 'outcome_unknown' })),
    );
    expect(await shop.call('refund', { order: 3 })).toMatchObject({ status: 'waiting' });
    expect(office.vendor.calls).toEqual([]);
    expect(await shop.call('stock')).toMatchObject({ status: 'succeeded' });
  });

  it('lets a person settle those calls, and exports a log that verifies', async () => {
    await office.owner.post(`/calls/${open.approved.id}/resolve`, { outcome: 'succeeded' });
    expect(await office.verify(await office.export())).toMatchObject({ code: 0 });
  });

  it('can be backed up while it runs, and without its key', async () => {
    const keyless = inFolder('keyless.backup');
    fs.copyFileSync(file, keyless);
    await run(['backup', '--no-keys', keyless], office.node.settings);
    expect(gunzipSync(fs.readFileSync(file)).includes(key)).toBe(true);
    expect(gunzipSync(fs.readFileSync(keyless)).includes(key)).toBe(false);
    await expect(
      load(fs.readFileSync(keyless), await createDatabase(), { dataDir: inFolder('keyless') }),
    ).rejects.toThrow('Set COUNTERSIGN_MASTER_KEY');
  });

  it('puts a backup in the place of nothing but an earlier backup', async () => {
    const [keyFile, link] = [inFolder('second/master.key'), inFolder('latest')];
    fs.symlinkSync(file, link);
    for (const taken of [keyFile, link])
      await expect(run(['backup', taken], office.node.settings)).rejects.toThrow('is not a backup');
    expect(fs.readFileSync(keyFile, 'utf8').trim()).toBe(key);
    expect(fs.readlinkSync(link)).toBe(file);
  });
});

describe('restored into a server', () => {
  let url, bytes, settings;
  beforeAll(async () => {
    url = await createDatabase();
    bytes = await backupOf(source, { dataDir: inFolder('first') });
    settings = { DATABASE_URL: url, MASTER_KEY: key };
  });
  const changedAt = (at) => Buffer.from(bytes).fill(~bytes.at(at), at, at + 1);
  const stops = async () =>
    (await dumpOf(url))['public.secrets'].filter((row) => row.includes('stop:')).length;

  it.each([
    ['an empty file', () => Buffer.alloc(0), 'not a file that'],
    ['an unpacked one', () => gunzipSync(bytes), 'not unpacked'],
    ['half of one', () => bytes.subarray(0, bytes.length >> 1), 'cut short'],
    ['one without its last byte', () => bytes.subarray(0, -1), 'cut short'],
    ['one with a byte changed', () => changedAt(bytes.length >> 1), 'damaged'],
    ['one with a wrong checksum', () => changedAt(bytes.length - 6), 'damaged'],
  ])('refuses %s, and leaves nothing', async (_, damaged, message) => {
    await expect(load(damaged(), url, { dataDir: inFolder('third') })).rejects.toThrow(message);
    expect(await dumpOf(url)).toEqual({});
    expect(fs.existsSync(inFolder('third/master.key'))).toBe(false);
  });

  it('refuses a wrong key, a folder with another key, and a later release', async () => {
    const dataDir = inFolder('fourth');
    const masterKey = Buffer.alloc(32).toString('base64');
    await expect(load(bytes, url, { dataDir, masterKey })).rejects.toThrow('is not the one');
    const later = (manifest) => ({ ...manifest, migrations: [...manifest.migrations, 'Later'] });
    await expect(load(bytes, url, { dataDir }, later)).rejects.toThrow('does not know');
    fs.mkdirSync(dataDir);
    fs.writeFileSync(join(dataDir, 'master.key'), masterKey);
    await expect(load(bytes, url, { dataDir })).rejects.toThrow('another key');
    expect(await dumpOf(url)).toEqual({});
  });

  it('holds exactly what was backed up, and refuses a second restore', async () => {
    const given = { dataDir: inFolder('fifth'), masterKey: key };
    await load(bytes, url, given);
    const { 'public.restored': _mark, ...restored } = await dumpOf(url);
    const original = Object.entries(await dumpOf(source));
    expect(restored).toEqual(Object.fromEntries(original.filter(([n]) => n.startsWith('public.'))));
    expect(gunzipSync(await backupOf(url, given)).includes(key)).toBe(false);
    await expect(load(bytes, url, given)).rejects.toThrow('not empty');
  });

  it('is stopped by the first worker to start, if the restore was cut off before that', async () => {
    const probe = createServer();
    await once(probe.listen(0, '127.0.0.1'), 'listening');
    const { port } = probe.address();
    await once(probe.close(), 'close');
    office.vendor.reset();
    expect(await stops()).toBe(0);
    const worker = await startCountersign({ ...settings, WORKER_PORT: port }, ['worker']);
    const statusOf = async (path) => (await fetch(`http://127.0.0.1:${port}${path}`)).status;
    const statuses = await Promise.all(['/healthz', '/readyz', '/v1/calls'].map(statusOf));
    await worker.stop();
    expect(statuses).toEqual([200, 200, 404]);
    expect(await stops()).toBe(2);
    expect(office.vendor.calls).toEqual([]);
  });

  it('is stopped by after-restore, for those who restore with other tools', async () => {
    expect(await run(['after-restore'], settings)).toContain('Workspaces stopped: 2.');
    expect(await stops()).toBe(4);
  });

  it('is not backed up without its log, if that lives in EventStoreDB', async () => {
    await sql(url, "update log_home set store = 'eventstore'");
    await expect(run(['backup', inFolder('partial')], settings)).rejects.toThrow('EventStoreDB');
    expect(fs.existsSync(inFolder('partial'))).toBe(false);
  });
});
