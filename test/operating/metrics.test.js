import { readFile } from 'node:fs/promises';
import { useGateway } from '../calls/fixture.js';
import { runCountersign, startCountersign } from '../support/countersign.js';
import { sql } from '../support/database.js';
import { eventually } from '../support/eventually.js';
import { textResult } from '../support/mock-vendor.js';

const world = useGateway({ args: ['serve', '--no-worker'] });

async function scrape(token = world.node.settings.OPERATOR_TOKEN) {
  const headers = { authorization: `Bearer ${token}` };
  const response = await fetch(`${world.node.url}/metrics`, { headers });
  const text = await response.text();
  const samples = [...text.matchAll(/^countersign_(\S+) (\S+)$/gm)];
  const ours = Object.fromEntries(samples.map(([, name, value]) => [name, Number(value)]));
  return { status: response.status, type: response.headers.get('content-type'), text, ours };
}

const shows = (figures) =>
  eventually(async () => expect((await scrape()).ours).toMatchObject(figures));

const TOTALS = {
  'calls_requested_total{decision="run"}': 4,
  'calls_requested_total{decision="hold"}': 3,
  'calls_requested_total{decision="refuse"}': 1,
  'calls_ended_total{status="succeeded"}': 3,
  'calls_ended_total{status="failed"}': 1,
  'calls_ended_total{status="outcome_unknown"}': 1,
  'calls_ended_total{status="denied"}': 1,
  'calls_ended_total{status="expired"}': 0,
  'call_duration_seconds_bucket{le="+Inf"}': 5,
  call_duration_seconds_count: 5,
};

it("answers the operator's token alone", async () => {
  expect(await scrape()).toMatchObject({
    status: 200,
    type: expect.stringMatching(/^text\/plain/),
  });
  expect((await scrape(world.owner.token)).status).toBe(403);
  expect((await scrape('a guess')).status).toBe(401);
});

it('counts the calls of servers and workers, in series that no call adds to', async () => {
  const series = Object.keys((await scrape()).ours);
  const agent = await world.agent();
  const given = { words: 'private words' };
  await agent.call('v__look', given);
  const stalled = world.stall();
  const slow = agent.call('v__look', given);
  const turn = await stalled;
  await shows({ calls_in_flight: 1, 'calls_open{status="running"}': 1 });
  turn.proceed();
  await slow;
  world.vendor.once('tools/call', (it) => it.result({ ...textResult('No.'), isError: true }));
  await agent.call('v__look', given);
  world.vendor.once('tools/call', (it) => it.drop());
  await agent.call('v__note', given);
  await world.owner.post(`/calls/${await world.hold(agent, { n: 1 })}/approve`);
  await world.owner.post(`/calls/${await world.hold(agent, { n: 2 })}/deny`);
  await world.hold(agent, { n: 3 });
  await world.owner.post('/rules', { tool: 'v__look', effect: 'deny' });
  await agent.call('v__look', given);
  await shows({ 'calls_open{status="approved"}': 1, 'calls_open{status="waiting"}': 1, nodes: 1 });

  const worker = await startCountersign(world.node.settings, ['worker']);
  await shows({
    ...TOTALS,
    nodes: 2,
    'calls_open{status="approved"}': 0,
    'calls_open{status="outcome_unknown"}': 1,
    'connections{status="connected"}': 1,
    'events_behind{reader="list"}': 0,
    'events_behind{reader="seal"}': 0,
  }).finally(() => worker.stop());

  const { ours, text } = await scrape();
  const durations = (await world.owner.list('/calls')).flatMap((call) => call.durationMs ?? []);
  expect(ours.call_duration_seconds_sum).toBe(durations.reduce((a, b) => a + b) / 1000);
  for (const bound of [5, 25, 100, 1000])
    expect(ours[`call_duration_seconds_bucket{le="${bound / 1000}"}`]).toBe(
      durations.filter((ms) => ms <= bound).length,
    );
  expect(ours['calls_open_oldest_seconds{status="waiting"}']).toBeGreaterThan(0);
  expect(Object.keys(ours)).toEqual(series);
  for (const secret of [given.words, 'v__', agent.id]) expect(text).not.toContain(secret);
});

it('has the same totals after a rebuild', async () => {
  await sql(world.node.settings.DATABASE_URL, 'update call_totals set total = 99');
  expect((await runCountersign(['rebuild'], world.node.settings)).code).toBe(0);
  await shows(TOTALS);
});

it.each(['alerts.yaml', 'dashboard.json'])('has every metric that %s reads', async (file) => {
  const source = await readFile(
    new URL(`../../deploy/monitoring/${file}`, import.meta.url),
    'utf8',
  );
  const read = new Set(source.match(/\b(countersign|process|nodejs)_\w+/g));
  read.delete('countersign_redis_up');
  const served = (await scrape()).text.match(/^\w+/gm);
  expect(read.size).toBeGreaterThan(5);
  expect([...read].filter((name) => !served.includes(name))).toEqual([]);
});

it('still answers while the database is away', async () => {
  const name = new URL(world.node.settings.DATABASE_URL).pathname.slice(1);
  const admin = (text) => sql(process.env.TEST_POSTGRES_URL, text);
  await admin(`alter database ${name} allow_connections false`);
  await admin(`select pg_terminate_backend(pid) from pg_stat_activity where datname = '${name}'`);
  const { ours } = await scrape();
  await admin(`alter database ${name} allow_connections true`);
  expect(ours).toMatchObject({ calls_in_flight: 0, database_up: 0 });
  expect(ours).not.toHaveProperty('nodes');
  await shows({ database_up: 1 });
});
