import { randomBytes } from 'node:crypto';
import { mkdtemp, readdir, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { useGateway } from '../calls/fixture.js';
import { runCountersign } from '../support/countersign.js';
import { createDatabase, sql } from '../support/database.js';
import { eventually } from '../support/eventually.js';

const world = useGateway({ args: ['serve', '--no-worker'] });

async function doctor(more, base = world.node.settings) {
  const { code, stdout, stderr } = await runCountersign(['doctor', '--json'], { ...base, ...more });
  const findings = JSON.parse(stdout).map((it) => `${it.verdict} ${it.part}: ${it.detail}`);
  return { code, report: findings.join('\n'), output: stdout + stderr };
}

it('finds a sound instance sound', async () => {
  const { code, report } = await doctor();
  expect(code).toBe(0);
  for (const part of ['settings', 'database', 'log', 'keys', 'queue'])
    expect(report).toContain(`ok ${part}:`);
});

it('names each bad setting', async () => {
  const { code, report } = await doctor({ PORT: 'http', REDIS_URL: 'localhost' });
  expect(code).toBe(1);
  expect(report).toMatch(
    /^fail settings: COUNTERSIGN_PORT .*\nfail settings: COUNTERSIGN_REDIS_URL/,
  );
});

it.each([
  ['ALLOW_HOSTS', 'https://mcp.corp.example'],
  ['CA_FILE', resolve('package.json')],
])('fails a %s that a node would not start with', async (name, value) => {
  const { code, report } = await doctor({ [name]: value });
  expect(code).toBe(1);
  expect(report).toContain(`fail settings: COUNTERSIGN_${name} must`);
});

it('reports all that is wrong in one run, and shows no secret', async () => {
  const { DATABASE_URL: url } = world.node.settings;
  const id = await world.hold(await world.agent());
  await world.owner.post(`/calls/${id}/approve`);
  const age =
    "update calls set updated_at = now() - interval '1 h' where status = 'approved' returning id";
  await eventually(async () => expect(await sql(url, age)).toHaveLength(1));
  const unsafe = new URL(url);
  unsafe.searchParams.set('options', '-c synchronous_commit=off');
  const MASTER_KEY = randomBytes(32).toString('base64');

  const { code, report, output } = await doctor({
    MASTER_KEY,
    DATABASE_URL: unsafe.href,
    HOST: '0.0.0.0',
    PROT: '1',
    // Never dialled: the database already says that its log is not there.
    EVENTSTORE_URL: 'esdb://unused',
  });
  expect(code).toBe(1);
  expect(report).toContain('warn settings: COUNTERSIGN_PROT is not a setting');
  expect(report).toContain('warn settings: Set COUNTERSIGN_PUBLIC_URL');
  expect(report).toContain('fail database: synchronous_commit is off');
  expect(report).toContain("fail log: This database's log lives in PostgreSQL");
  expect(report).toContain('fail keys: The master key is missing, or is not the one');
  expect(report).toMatch(/warn queue: Approved .* not started: 1\./);
  for (const secret of [MASTER_KEY, unsafe.password]) expect(output).not.toContain(secret);
});

it('says why it cannot use the database', async () => {
  const url = new URL(world.node.settings.DATABASE_URL);
  url.pathname = 'missing';
  const { code, report } = await doctor({ DATABASE_URL: url.href });
  expect(code).toBe(1);
  expect(report).toMatch(/fail database: .*"missing" does not exist/);
});

it('tells of a migration that is due, and does not run it', async () => {
  const { DATABASE_URL: url } = world.node.settings;
  await sql(url, "drop table call_totals; delete from migrations where name like 'CallTotals%'");
  expect((await doctor()).report).toContain('warn database: The next start will migrate');
  expect(await sql(url, "select from pg_tables where tablename = 'call_totals'")).toEqual([]);
});

it('fails if the data folder is needed, and is no folder', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'countersign-doctor-'));
  await writeFile(join(folder, 'file'), '');
  await symlink('nowhere', join(folder, 'link'));
  for (const name of ['file', 'file/data', 'link']) {
    const { code, report } = await doctor({ DATA_DIR: join(folder, name) }, {});
    expect(report).toContain(`fail settings: Cannot use ${join(folder, name)} as a folder`);
    expect(code).toBe(1);
  }
  await rm(folder, { recursive: true });
});

it('sets nothing up in an empty database or data folder', async () => {
  const DATA_DIR = await mkdtemp(join(tmpdir(), 'countersign-doctor-'));
  const DATABASE_URL = await createDatabase();
  for (const settings of [{ DATA_DIR }, { DATA_DIR, DATABASE_URL }])
    expect(await doctor(settings, {})).toMatchObject({
      code: 0,
      report: expect.stringContaining(
        `Nothing is stored yet in ${settings.DATABASE_URL ? 'this database' : DATA_DIR}.`,
      ),
    });
  expect(await sql(DATABASE_URL, "select from pg_tables where schemaname = 'public'")).toEqual([]);
  expect(await readdir(DATA_DIR)).toEqual([]);
  await rm(DATA_DIR, { recursive: true });
});
