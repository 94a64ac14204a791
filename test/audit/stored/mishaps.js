// Parts of the history that are slow or restart the node, and so run only when a data set is made.
import { ClientState } from '../../people/mcp-client.js';
import { runCountersign } from '../../support/countersign.js';
import { eventually } from '../../support/eventually.js';
import { startMockVendor, textResult, tool } from '../../support/mock-vendor.js';
import { until } from '../fixture.js';

export const MISHAPS = [refusals, crashes];

async function refusals({ owner, vendor, slug, agent, call }) {
  vendor.once('tools/call', (turn) => turn.result({ ...textResult('hush-no'), isError: true }));
  await call('stock', { count: 1 });

  const add = (rule) => owner.post('/rules', { tool: `${slug}__refund`, ...rule });
  const rules = [
    await add({ name: 'Huge', when: 'args.amount > 1000', effect: 'deny' }),
    await add({ name: 'Small', when: 'args.amount < 10', effect: 'allow' }),
    await add({ effect: 'deny', limit: { calls: 1, perSeconds: 60 } }),
    await add({ when: 'args.amount == 77', effect: 'hold', role: 'approver' }),
  ];
  await owner.post(`/agents/${agent.id}/publish`);
  await owner.post(`/calls/${(await call('refund', { amount: 77 })).id}/deny`);
  for (const amount of [5000, 'hush-amount', 1, 2]) await call('refund', { amount });
  for (const { id } of rules) await owner.delete(`/rules/${id}`);
  await owner.post(`/agents/${agent.id}/publish`);

  const held = await call('refund', { order: 'hush-stopped' });
  const stop = await owner.post('/stops', { agent: agent.id, reason: 'hush-reason' });
  await until(owner, held, 'cancelled');
  await owner.delete(`/stops/${stop.id}`);
}

async function crashes({ office, owner, vendor, call }) {
  const { node } = office;
  const killDuring = async (request) => {
    const arrived = new Promise((resolve) => vendor.once('tools/call', resolve));
    const asked = request().catch(() => undefined);
    await arrived;
    await Promise.all([node.kill(), asked]);
  };

  const held = await call('refund', { order: 'hush-crash' });
  await killDuring(() => owner.post(`/calls/${held.id}/approve`));
  await node.start();
  await until(owner, held, 'outcome_unknown');

  await call('refund', { order: 'hush-restored' });
  await killDuring(() => call('stock', { count: 2 }));
  await run(['after-restore'], node.settings);
  await node.start();
  for (const { id } of await owner.list('/stops')) await owner.delete(`/stops/${id}`);
}

/** Fills the tables that are empty unless something is left open. Returns the MCP client's id. */
export async function leaveOpen(office) {
  const { owner } = office;
  const inputSchema = { type: 'object', required: ['order'] };
  const vendor = await startMockVendor({ tools: [tool('track', { inputSchema })] });
  try {
    const auth = { type: 'bearer', token: 'hush-refused' };
    const connection = await owner.connect({ slug: 'post', url: vendor.url, auth }, () => 'lookup');
    const { key } = await owner.publishAgent(connection, { name: 'Tracker' });
    vendor.on('tools/call', (turn) => turn.status(401));
    for (const args of [{}, { order: 'hush-order' }])
      await owner.as(key).post('/calls', { tool: 'post__track', arguments: args });

    vendor.on('*', (turn) => turn.status(200));
    const topics = ['call.waiting'];
    await owner.post('/channels', { name: 'Desk', kind: 'webhook', url: vendor.url, topics });
    await eventually(async () => {
      if ((await owner.list('/deliveries?status=delivered')).length === 0)
        throw new Error('No notice was delivered.');
    });
  } finally {
    await vendor.close();
  }

  const reply = await fetch(`${owner.origin}/oauth/register`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(new ClientState().clientMetadata),
  });
  // As a member's approval would, so that it is there however much later the data is opened.
  await office.sql("update oauth_records set expires_at = 'infinity'");
  return (await reply.json()).client_id;
}

export async function run(args, settings) {
  const { code, stderr } = await runCountersign(args, settings);
  if (code !== 0) throw new Error(stderr);
}
