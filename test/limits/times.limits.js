import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { useCappedGateway } from './support.js';

const world = useCappedGateway({
  WAIT_EXPIRY_SECONDS: 4,
  VENDOR_CONNECT_SECONDS: 4,
  VENDOR_LISTING_SECONDS: 6,
  VENDOR_IDLE_SECONDS: 4,
  VENDOR_CALL_SECONDS: 8,
});
const after = (seconds) => (turn) => sleep(seconds * 1000).then(turn.proceed);
const never = () => undefined;
const reporting = (seconds) => async (turn) => {
  for (let past = 0; past < seconds && !turn.hungUp; past++)
    await Promise.all([turn.progress(past), sleep(1000)]);
  turn.proceed();
};

it('lets a call wait for a person until its time is up', async () => {
  const agent = await world.agent();
  const [decided, left] = await Promise.all([1, 2].map((n) => world.hold(agent, { n })));
  await sleep(2500);
  await world.owner.post(`/calls/${decided}/approve`);
  await Promise.all([world.reaches(decided, 'succeeded'), world.reaches(left, 'expired')]);
});

it.each([
  ['is silent for just under its time', after(3), 'succeeded'],
  ['is silent for ever', never, 'outcome_unknown'],
  ['reports progress for just under its time', reporting(7), 'succeeded'],
  ['reports progress for ever', reporting(Infinity), 'outcome_unknown'],
])('ends a call whose vendor %s', async (_, script, status) => {
  world.vendor.on('tools/call', script);
  const result = await (await world.agent()).rest.post('/calls', { tool: 'v__note' });
  expect(result.status).toBe(status);
  if (status !== 'succeeded') expect(result.reason).toContain('did not answer in time');
});

describe('connecting', () => {
  let count = 0;
  const connect = async (url) =>
    JSON.stringify(
      await world.owner.post('/connections', { name: `c${++count}`, slug: `c${count}`, url }),
    );

  it('waits for a listing just under its time', async () => {
    world.vendor.on('tools/list', after(5));
    expect(await connect(world.vendor.url)).toContain('"status":"connected"');
  });

  it.each(['tools/list', '*'])('gives up on a vendor that is silent to %s', async (method) => {
    world.vendor.on(method, never);
    expect(await connect(world.vendor.url)).toContain('within 6 s');
  });

  it('gives up on a vendor that never completes TLS', async () => {
    const mute = createServer((socket) => socket.resume().on('error', never));
    await once(mute.listen(0, '127.0.0.1'), 'listening');
    const connection = await connect(`https://127.0.0.1:${mute.address().port}/mcp`);
    mute.close();
    expect(connection).toContain('"status":"error"');
  });
});
