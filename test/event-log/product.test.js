import { runCountersign, startCountersign } from '../support/countersign.js';
import { eventually } from '../support/eventually.js';
import { Office } from '../audit/fixture.js';
import { newStream, startEventStore } from './fixture.js';

let server, office, shop, onPostgres, onEventStore, held, earlier;

const eventLines = (text) =>
  text.split('\n').flatMap((line) => (line.includes('"stream"') ? line.split(',"link"')[0] : []));
const reaches = (id, status) =>
  eventually(async () => expect((await office.owner.get(`/calls/${id}`)).status).toBe(status));

function restart(settings) {
  office.node.settings = settings;
  return office.node.start();
}

/** Verifies an export against every checkpoint of the last one, whose events it must begin with. */
async function exportContinues() {
  const text = await office.export('?arguments=true');
  const checkpoints = earlier
    .split('\n')
    .filter((line) => line.includes('"signature"') && !/"(opens|closes)"/.test(line));
  expect(checkpoints).not.toEqual([]);
  const report = await office.verify(text, { checkpoints: checkpoints.join('\n') });
  expect(report).toMatchObject({ code: 0 });
  expect(eventLines(text).slice(0, eventLines(earlier).length)).toEqual(eventLines(earlier));
  earlier = text;
}

beforeAll(async () => {
  [server, office] = await Promise.all([startEventStore(), Office.open()]);
  const { eventstoreUrl, eventstoreStream } = newStream(server);
  onPostgres = office.node.settings;
  onEventStore = {
    ...onPostgres,
    EVENTSTORE_URL: eventstoreUrl,
    EVENTSTORE_STREAM: eventstoreStream,
  };
  shop = await office.shop({ agent: { mode: 'guarded' } });
  held = await shop.call('refund', { order: 'before the move' });
  earlier = await office.export('?arguments=true');
});
beforeEach(() => office.vendor.reset());
afterAll(async () => {
  await office.close();
  server.close();
});

it('moves a log to EventStoreDB', async () => {
  await office.node.stop();
  expect(await runCountersign(['log', 'copy', '--to', 'eventstore'], onEventStore)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('The log lives in EventStoreDB'),
  });
  await restart(onEventStore);
});

it('runs a call at once, and held calls on the worker once they are approved', async () => {
  expect((await shop.call('stock', { item: 1 })).status).toBe('succeeded');
  expect((await shop.call('refund', { order: 'before the move' })).id).toBe(held.id);
  for (const { id, status } of [held, await shop.call('refund', { order: 'after' })]) {
    expect(status).toBe('waiting');
    await office.owner.post(`/calls/${id}/approve`, {});
    await reaches(id, 'succeeded');
  }
  expect(office.vendor.calls.map((call) => call.params.arguments)).toEqual([
    { item: 1 },
    { order: 'before the move' },
    { order: 'after' },
  ]);
});

it('P2: runs no call after a stricter change that raced it, on any node', async () => {
  const second = await startCountersign(onEventStore, ['serve', '--no-worker']);
  const { id, key } = shop.agent;
  let count = 0;
  const note = () =>
    second.owner.as(key).post('/calls', { tool: `${shop.slug}__note`, arguments: { n: count++ } });
  const stricter = () => office.owner.patch(`/agents/${id}`, { mode: 'supervised' });
  const looser = async () => {
    await office.owner.patch(`/agents/${id}`, { mode: 'guarded' });
    await office.owner.post(`/agents/${id}/publish`);
  };
  try {
    const calls = [await note()];
    calls.push(...(await Promise.all([note(), note(), stricter().then(note), note()])));
    expect([calls[0].status, calls[3].status]).toEqual(['succeeded', 'waiting']);

    await looser();
    await eventually(async () => {
      calls.push(await note());
      expect(calls.at(-1).status).toBe('succeeded');
    });
    // Paused, the node does not hear of the change before its next call.
    second.run.child.kill('SIGSTOP');
    const late = stricter().then(() => {
      const answer = note();
      second.run.child.kill('SIGCONT');
      return answer;
    });
    expect((await late).status).toBe('waiting');
    const ran = calls.filter(({ status }) => status === 'succeeded');
    expect(office.vendor.calls).toHaveLength(ran.length);
  } finally {
    await second.kill();
  }
});

const onStandIn = process.env.TEST_EVENTSTORE_URL ? it.skip : it;

onStandIn('P1, P8: sends nothing and returns no result while EventStoreDB is away', async () => {
  const stalled = new Promise((resolve) => office.vendor.once('tools/call', resolve));
  let answer;
  const running = shop.call('stock', { item: 'first' }).then((call) => (answer = call));
  const turn = await stalled;
  server.isDown = true;
  try {
    turn.result({ content: [] });
    const body = { tool: `${shop.slug}__stock`, arguments: { item: 'second' } };
    const refused = await office.owner.as(shop.agent.key).request('POST', '/calls', body);
    const ready = await fetch(`${office.node.url}/readyz`);
    expect([refused.status, ready.status, answer]).toEqual([503, 503, undefined]);
  } finally {
    server.isDown = false;
  }
  expect((await running).status).toBe('succeeded');
  expect(office.vendor.calls).toHaveLength(1);
});

it('exports a log that verifies offline and continues its earlier checkpoints', exportContinues);

it('P7: rebuilds its read models, and starts again after a kill', async () => {
  const calls = await office.owner.list('/calls');
  await office.node.kill();
  expect((await runCountersign(['rebuild'], onEventStore)).code).toBe(0);
  await restart(onEventStore);
  expect(await office.owner.list('/calls')).toEqual(calls);
  expect((await shop.call('stock', { item: 2 })).status).toBe('succeeded');
});

it('moves the log back to PostgreSQL', async () => {
  await office.node.stop();
  expect((await runCountersign(['log', 'copy', '--to', 'postgres'], onEventStore)).code).toBe(0);
  await restart(onPostgres);
  expect((await shop.call('stock', { item: 3 })).status).toBe('succeeded');
  await exportContinues();
});
