import { useGateway } from '../calls/fixture.js';
import { startCountersign } from '../support/countersign.js';
import { eventually } from '../support/eventually.js';
import { RawAgent, stampOf } from '../support/mcp.js';
import { wireTo } from './suite/wire.js';

const world = useGateway();
let agent, wire, node, rest;
beforeAll(async () => {
  const { credential } = await world.agent();
  const wired = await wireTo(world.node.settings.DATABASE_URL);
  node = await startCountersign({ ...world.node.settings, DATABASE_URL: wired.url });
  [wire, agent, rest] = [wired.wire, new RawAgent(node, credential), node.owner.as(credential)];
  await agent.call('v__look');
});
afterAll(async () => {
  await node.kill();
  wire.close();
});

it('P3: ends a write that it recorded but never sent as failed, so that a repeat runs', async () => {
  const lost = wire.lose('reply', 5000);
  const { status, body } = await rest.request('POST', '/calls', { tool: 'v__note' });
  expect([await lost, status, body.code]).toEqual([true, 503, 'log_unavailable']);
  const [{ id }] = await world.owner.list('/calls?tool=v__note');
  const ended = await eventually(async () => {
    const call = await world.owner.get(`/calls/${id}`);
    expect(call.status).not.toBe('running');
    return call;
  });
  expect([ended.status, ended.reasonCode, world.vendor.calls]).toEqual(['failed', 'not_sent', []]);
  expect(stampOf(await agent.call('v__note')).status).toBe('succeeded');
});

it('P8: answers 503 while the database is away, whichever query meets that first', async () => {
  const stillHeld = await rest.request('POST', '/calls', { tool: 'v__send' });
  expect(stillHeld.body.status).toBe('waiting');
  wire.close();
  const asked = [
    rest.request('POST', '/calls', { tool: 'v__send', arguments: { again: true } }),
    rest.request('POST', '/calls', { tool: 'v__note' }),
    node.owner.request('GET', '/calls'),
  ];
  for (const { status, body } of await Promise.all(asked))
    expect([status, body.code]).toEqual([503, 'log_unavailable']);
});
