import { startCountersign } from '../support/countersign.js';
import { eventually } from '../support/eventually.js';
import { startMockVendor, tool } from '../support/mock-vendor.js';
import { commandLine, ESCAPES, RAW } from './support.js';

let node, vendor, connection, cli;
beforeAll(async () => {
  const tools = [tool('look'), tool('refund')];
  [node, vendor] = await Promise.all([startCountersign(), startMockVendor({ tools })]);
  const groupOf = (name) => (name === 'look' ? 'lookup' : 'state');
  connection = await node.owner.connect({ slug: 'shop', url: vendor.url }, groupOf);
  cli = commandLine(node);
});
afterAll(() => Promise.all([node.stop(), vendor.close()]));

async function publishAgent(name) {
  const { key } = await node.owner.publishAgent(connection, { name, waitSeconds: 0 });
  const api = node.owner.as(key);
  return {
    api,
    request: (which, given) => api.post('/calls', { tool: `shop__${which}`, arguments: given }),
    run: (args, input) => cli.run(['call', ...args], { env: { AGENT_KEY: key }, input }),
  };
}

const statusOf = async ({ id }) => (await node.owner.get(`/calls/${id}`)).status;
const reaches = (call, status) => eventually(async () => expect(await statusOf(call)).toBe(status));

it('shows the reviewer exactly what the vendor then gets, and explains it', async () => {
  const agent = await publishAgent('Exact');
  const given = `{"id":9007199254740993,"note":${JSON.stringify(ESCAPES)}}`;
  expect((await agent.run(['shop__refund', '-'], given)).code).toBe(2);
  const [call] = await cli.json('calls', '--agent', 'Exact', '--status', 'waiting');

  const terminal = cli.terminal('approve', call.id, '--note', 'Checked');
  await terminal.sees('"id": 9007199254740993');
  expect(await statusOf(call)).toBe('waiting');
  await terminal.answer('Approve it?', 'y');
  expect(await terminal.code).toBe(0);
  await reaches(call, 'succeeded');
  expect(vendor.calls.at(-1).text).toContain(given);

  const [shown, json, explained] = await Promise.all([
    cli.text('calls', 'show', call.id),
    cli.text('calls', 'show', call.id, '--json'),
    cli.text('explain', call.id),
  ]);
  expect(shown + json).not.toMatch(RAW);
  expect(shown).toContain('| Checked');
  expect(json).toContain('"id": 9007199254740993');
  expect(JSON.parse(json).arguments.note).toBe(ESCAPES);
  expect(explained).toMatch(/confirmed[^]*published[^]*approved/);
});

it('decides the other calls when one is decided already', async () => {
  const agent = await publishAgent('Many');
  const [first, second] = await Promise.all([1, 2].map((n) => agent.request('refund', { n })));
  await cli.text('deny', first.id);
  const { code, stderr } = await cli.run(['approve', first.id, second.id]);
  expect([code, stderr]).toEqual([6, expect.stringContaining(first.id)]);
  await reaches(second, 'succeeded');
  expect(await statusOf(first)).toBe('denied');

  const { stdout, stderr: more } = await cli.run(['calls', '--agent', 'Many', '--limit', '1']);
  expect([stdout.trimEnd().split('\n').length, more]).toEqual([
    2,
    expect.stringMatching('--limit'),
  ]);
});

it('cancels a call, which then cannot be approved', async () => {
  const call = await (await publishAgent('Hasty')).request('refund', { order: 'withdrawn' });
  await cli.text('cancel', call.id);
  expect(await statusOf(call)).toBe('cancelled');
  expect((await cli.run(['approve', call.id])).code).toBe(6);
});

it('reviews the waiting calls in turn', async () => {
  const agent = await publishAgent('Queue');
  const calls = [];
  for (const n of [1, 2, 3]) calls.push(await agent.request('refund', { n }));
  const terminal = cli.terminal('review', '--agent', 'Queue');
  await terminal.answer('(q)uit?', 's');
  await terminal.answer('(q)uit?', 'd');
  await terminal.answer('Why?', 'Too much');
  await terminal.answer('(q)uit?', 'a');
  expect(await terminal.code).toBe(0);
  await reaches(calls[2], 'succeeded');
  expect(await Promise.all(calls.map(statusOf))).toEqual(['waiting', 'denied', 'succeeded']);
});

it('watches calls wait and end, across a restart of the server', async () => {
  const agent = await publishAgent('Watched');
  const early = await agent.request('refund', { n: 1 });
  const watch = cli.spawn('watch', '--agent', 'Watched', '--json');
  const seen = () =>
    (watch.stdout.match(/.+/g) ?? []).map(JSON.parse).map(({ id, status }) => [id, status]);
  try {
    await eventually(() => expect(seen()).toEqual([[early.id, 'waiting']]));
    await node.stop();
    await eventually(() => expect(watch.stderr).toContain('Trying again'));
    await node.start();
    await agent.request('look', {});
    const late = await agent.request('refund', { n: 2 });
    await eventually(() => expect(seen()).toHaveLength(2));
    await node.owner.post(`/calls/${early.id}/deny`);
    await eventually(() =>
      expect(seen()).toEqual([
        [early.id, 'waiting'],
        [late.id, 'waiting'],
        [early.id, 'denied'],
      ]),
    );
  } finally {
    watch.child.kill();
  }
});

it('waits for an outcome, and settles an unknown one', async () => {
  const agent = await publishAgent('Patient');
  vendor.once('tools/call', (turn) => turn.drop());
  const waiting = agent.run(['shop__refund', '--wait', '--json']);
  const { id } = await eventually(async () => {
    const [call] = await agent.api.list('/calls');
    expect(call).toBeDefined();
    return call;
  });
  await node.owner.post(`/calls/${id}/approve`);
  const { code, stdout } = await waiting;
  expect([code, JSON.parse(stdout).status]).toEqual([1, 'outcome_unknown']);
  expect(await cli.json('resolve', id, 'failed')).toMatchObject({ status: 'failed' });
});

it('adds a rule, tries it, backtests it and removes it', async () => {
  const agent = await publishAgent('Ruled');
  await agent.request('look', { n: 9 });
  const terms = ['--effect', 'deny', '--when', 'args.n > 5', '--agent', 'Ruled', '--name', 'Big'];
  await cli.text('rules', 'add', 'shop__l*', ...terms);
  const [listed, tried, backtest] = await Promise.all([
    cli.text('rules'),
    cli.text('try', 'Ruled', 'shop__look', '{"n": 6}'),
    cli.text('backtest', 'Ruled'),
  ]);
  expect(listed).toMatch(/Big +Ruled +deny shop__l\* when args.n > 5/);
  expect(tried).toMatch(/^refuse: /);
  expect(backtest).toContain('Of 1 call, the draft decides 1 otherwise.');

  await cli.text('rules', 'remove', 'big', '--yes');
  expect((await agent.request('look', { n: 6 })).status).toBe('refused');
  expect(await cli.text('publish', 'Ruled', '--yes')).toContain('A restriction is lifted');
  expect((await agent.request('look', { n: 6 })).status).toBe('succeeded');
});

it('stops an agent and lifts the stop', async () => {
  const agent = await publishAgent('Stopped');
  expect((await cli.run(['stop', '--reason', 'Leak'])).code).toBe(1);
  const { id } = await cli.json('stop', '--agent', 'Stopped', '--reason', 'Leak');
  expect((await agent.request('look', {})).status).toBe('refused');
  expect(await cli.text('stops')).toMatch(/the agent Stopped +Leak/);
  await cli.text('stops', 'lift', id, '--yes');
  expect((await agent.run(['shop__look'])).code).toBe(0);
});

it("shows and approves an agent's plan", async () => {
  const agent = await publishAgent('Planner');
  const calls = [{ tool: 'shop__refund', arguments: { n: 7 } }];
  const { id } = await agent.api.post('/plans', { title: 'Refunds', calls });
  expect(await cli.text('plans')).toMatch(new RegExp(`${id} .* Planner`));
  expect(await cli.text('plans', 'show', id)).toMatch(/Refunds[^]*"n": 7/);
  await cli.text('plans', 'approve', id);
  expect((await agent.request('refund', { n: 7 })).status).toBe('succeeded');
});
