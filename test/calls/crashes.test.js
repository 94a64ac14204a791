import { startCountersign } from '../support/countersign.js';
import { sql } from '../support/database.js';
import { eventually } from '../support/eventually.js';
import { stampOf } from '../support/mcp.js';
import { textResult } from '../support/mock-vendor.js';
import { useGateway } from './fixture.js';

const world = useGateway({ args: ['serve', '--no-worker'] });
const { hold, reaches } = world;
const sent = () =>
  world.vendor.calls
    .map(({ params }) => params.arguments.step)
    .toSorted((a, b) => a.localeCompare(b));
const idOf = (turn) => turn.params._meta['countersign/idempotencyKey'];
const inDatabase = (text) => sql(world.node.settings.DATABASE_URL, text);

it('F33: after SIGKILL a waiting call is there, an approved one runs, and a sent one is unknown', async () => {
  const { node, owner } = world;
  const agent = await world.agent();
  const [waiting, approved, claimed] = [
    await hold(agent, '{"step":"waiting","id":9007199254740993}'),
    await hold(agent, { step: 'approved' }),
    await hold(agent, { step: 'sent by the worker' }),
  ];

  const worker = await startCountersign(node.settings, ['worker']);
  let stalled = world.stall();
  await owner.post(`/calls/${claimed}/approve`);
  await stalled;
  await worker.kill();
  await owner.post(`/calls/${approved}/approve`);
  stalled = world.stall();
  const cutOff = agent.call('v__note', { step: 'sent at once' }).catch(() => 'cut off');
  const immediate = idOf(await stalled);
  await node.kill();
  expect(await cutOff).toBe('cut off');
  // The queue is lost as well: only the log says that a call is approved.
  await inDatabase('drop schema bullmq cascade');

  node.args = ['serve'];
  await node.start();
  expect(stampOf(await agent.call('v__note', { step: 'sent at once' })).id).toBe(immediate);
  await Promise.all([
    reaches(approved, 'succeeded'),
    reaches(claimed, 'outcome_unknown'),
    reaches(immediate, 'outcome_unknown'),
  ]);
  expect((await owner.request('GET', `/calls/${waiting}`)).text).toMatch(
    /"status":"waiting".*"id":9007199254740993/,
  );
  expect(sent()).toEqual(['approved', 'sent at once', 'sent by the worker']);
});

describe('while the log cannot be written', () => {
  const breakLog = () =>
    inDatabase(`create sequence if not exists failures;
      alter table events add constraint broken check (nextval('failures') < 0) not valid`);
  const mendLog = () => inDatabase('alter table events drop constraint if exists broken');
  afterEach(mendLog);

  it('P1, P8: nothing is sent, and the error holds no payload', async () => {
    const agent = await world.agent();
    await breakLog();
    expect(await agent.call('v__look', { step: 'a-private-value' })).toMatchObject({
      data: { code: 'log_unavailable' },
    });
    expect(sent()).toEqual([]);
    expect(world.node.output).not.toContain('a-private-value');
  });

  it('P1: a result waits until its outcome is on record', async () => {
    const agent = await world.agent();
    const stalled = world.stall();
    let result;
    const answered = agent.call('v__note').then((answer) => (result = answer));
    const turn = await stalled;
    await breakLog();
    const failures = async () =>
      (await inDatabase('select last_value::int from failures'))[0].last_value;
    const before = await failures();
    turn.result(textResult('done'));
    await eventually(async () => expect(await failures()).toBeGreaterThan(before));
    expect(result).toBeUndefined();

    await mendLog();
    await answered;
    expect(stampOf(result).status).toBe('succeeded');
  });
});

it('lets a call in flight finish on SIGTERM', async () => {
  const agent = await world.agent();
  const stalled = world.stall();
  const answer = agent.call('v__note');
  const turn = await stalled;
  const stopped = world.node.stop();
  await eventually(() => expect(fetch(`${world.node.url}/healthz`)).rejects.toThrow());
  turn.result(textResult('done'));
  expect(stampOf(await answer).status).toBe('succeeded');
  await stopped;
});

it('expires a call that nobody decides', async () => {
  world.node.settings.WAIT_EXPIRY_SECONDS = 1;
  await world.node.start();
  const agent = await world.agent();
  const id = await hold(agent);
  await reaches(id, 'expired');
  expect((await world.owner.request('POST', `/calls/${id}/approve`)).body.code).toBe(
    'already_decided',
  );
  expect(stampOf(await agent.call('v__send'))).toMatchObject({ id, status: 'expired' });
});
