import { eventually } from '../support/eventually.js';
import { fate, startStage } from './fixture.js';

let stage;
beforeAll(async () => {
  stage = await startStage();
});
afterAll(() => stage.stop());

describe('the ratchet', () => {
  it('applies an allow rule at the publish, and ends it at once', async () => {
    const shop = await stage.shop();
    const rule = await shop.rule({ effect: 'allow', when: 'args.amount < 50' });
    expect(fate(await shop.refund(1))).toBe('waiting: mode_holds');
    expect((await shop.api.get(`/agents/${shop.agent.id}/changes`)).tools).toMatchObject([
      { agentName: 'shop__refund', rulesBegun: [rule.id] },
    ]);
    await shop.publish();
    expect(fate(await shop.refund(2))).toBe('succeeded: rule_allows');
    await shop.api.delete(`/rules/${rule.id}`);
    expect(fate(await shop.refund(3))).toBe('waiting: mode_holds');
    expect(stage.vendor.calls).toHaveLength(1);
  });

  it('applies a deny rule at once, and ends it at the publish', async () => {
    const shop = await stage.shop({ mode: 'autonomous' });
    const rule = await shop.rule({ effect: 'deny', name: 'No refunds' });
    const refused = await shop.refund(1);
    expect(refused.result.content[0].text).toContain('Rule: "No refunds".');
    await shop.api.delete(`/rules/${rule.id}`);
    expect(fate(await shop.refund(2))).toBe('refused: rule_denies');
    expect(await shop.api.list('/rules')).toMatchObject([{ id: rule.id, ending: true }]);
    await shop.publish();
    expect(fate(await shop.refund(3))).toBe('succeeded: mode_allows');
    expect(await shop.api.list('/rules')).toEqual([]);
  });

  it("applies new rules to waiting calls, by their arguments and their pass's values", async () => {
    const shop = await stage.shop();
    const trial = await shop.pass({ id: 'v1', plan: 'trial' });
    const paying = await shop.pass({ id: 'v2', plan: 'gold' });
    const calls = [
      await shop.refund(5, trial),
      await shop.refund(5, paying),
      await shop.refund(5000, paying),
    ];
    await shop.rule({ effect: 'deny', when: 'person.plan == "trial"' });
    await shop.rule({ effect: 'hold', when: 'args.amount > 1000', approvals: 2 });
    expect(await Promise.all(calls.map((call) => shop.read(call)))).toMatchObject([
      { status: 'cancelled', reasonCode: 'rule_denies' },
      { status: 'waiting', approvalsNeeded: 1 },
      { status: 'waiting', approvalsNeeded: 2 },
    ]);
    expect((await shop.approved(calls[1])).status).toBe('succeeded');
  });
});

describe('saving a rule', () => {
  it('points at a mistake, and saves nothing', async () => {
    const { api } = await stage.shop();
    const send = async (terms) =>
      (await api.request('POST', '/rules', { tool: '*', effect: 'deny', ...terms })).body;
    expect(await send({ when: 'args.amount > 5 && persn.id == "a"' })).toMatchObject({
      status: 422,
      code: 'invalid_rule',
      detail: expect.stringContaining('column 20: Unknown variable: persn'),
    });
    const limit = { sum: 'args.amount', perSeconds: 60 };
    for (const terms of [
      { when: '' },
      { when: 'true'.padEnd(5000) },
      { tool: 'shop__[ab]' },
      { wehn: 'true' },
      { limit: { ...limit, max: -1 } },
      { limit: { ...limit, max: 2 ** 60 } },
      { limit: { calls: 1 } },
    ])
      expect(await send(terms)).toMatchObject({ status: 422, code: 'invalid_input' });
    expect(await api.list('/rules')).toEqual([]);
  });

  it('warns of a tool or an argument that is not there', async () => {
    const shop = await stage.shop();
    const warningsFor = async (tool, when) =>
      (await shop.rule({ tool, when, effect: 'deny' })).warnings;
    expect(await warningsFor('shop_refund')).toEqual([expect.stringContaining('No tool is named')]);
    expect(await warningsFor('shop__add_note', 'args.text == args.txet')).toEqual([
      expect.stringContaining('"txet"'),
    ]);
    expect(await warningsFor('shop__refund', 'args.amount > 5')).toEqual([]);
  });

  it("keeps a workspace's rules to itself, and an allow rule to admins", async () => {
    const [one, other] = [await stage.shop(), await stage.shop({ mode: 'autonomous' })];
    const { id } = await one.rule({ effect: 'deny' });
    expect((await other.api.request('DELETE', `/rules/${id}`)).status).toBe(404);
    expect((await other.refund(1)).status).toBe('succeeded');
    const member = await one.api.invite('member');
    const { id: agent } = await member.post('/agents', { name: 'Mine' });
    const add = async (effect) =>
      (await member.request('POST', '/rules', { agent, tool: '*', effect })).status;
    expect([await add('allow'), await add('hold')]).toEqual([403, 201]);
    expect(await one.api.list(`/rules?agent=${one.agent.id}`)).toMatchObject([{ id }]);
  });
});

it("lets the tool's schema say what a rule could not read", async () => {
  const shop = await stage.shop({ mode: 'autonomous' });
  await shop.rule({ tool: 'shop__add_note', effect: 'deny', when: 'args.text == "x"' });
  expect(fate(await shop.call('add_note', { text: 5 }))).toBe('refused: invalid_arguments');
  const dry = { tool: 'shop__add_note', arguments: { text: 5 } };
  expect((await shop.api.post(`/agents/${shop.agent.id}/dry-run`, dry)).reasonCode).toBe(
    'invalid_arguments',
  );
});

it('compares the digits that the vendor would get', async () => {
  const shop = await stage.shop({ mode: 'autonomous' });
  await shop.rule({ effect: 'deny', when: 'args.account == 9007199254740993' });
  const fates = [];
  for (const account of ['9007199254740993', '9007199254740992', '"9007199254740993"'])
    fates.push(fate(await shop.call('refund', `{"account":${account}}`)));
  expect(fates).toEqual(['refused: rule_denies', 'succeeded: mode_allows', 'refused: rule_failed']);
});

it('shows rules on the policy route, now and in the past', async () => {
  const shop = await stage.shop();
  const { position } = (await shop.api.list('/events')).at(-1);
  const large = await shop.rule({ effect: 'hold', when: 'args.amount > 1000', approvals: 2 });
  await shop.rule({ tool: 'shop__send_*', effect: 'deny', name: 'Silence' });
  await shop.rule({ tool: 'shop__add_note', effect: 'allow' });
  const toolsAt = async (query) => {
    const { tools } = await shop.api.get(`/agents/${shop.agent.id}/policy${query}`);
    return Object.fromEntries(tools.map((tool) => [tool.agentName, tool]));
  };
  expect(await toolsAt('')).toMatchObject({
    shop__refund: { review: 'hold', rules: [{ id: large.id, when: large.when, approvals: 2 }] },
    shop__send_message: { review: 'refuse', reason: expect.stringContaining('Silence') },
    shop__add_note: { review: 'hold', onRepublish: 'run', rules: [] },
  });
  expect((await toolsAt(`?at=${position}`)).shop__send_message).toMatchObject({
    review: 'hold',
    rules: [],
  });
});

describe('who approves', () => {
  it('takes a quorum of different people with the named role', async () => {
    const shop = await stage.shop({ mode: 'autonomous' });
    const [first, second] = [await shop.api.invite('approver'), await shop.api.invite('approver')];
    await shop.rule({ effect: 'hold', approvals: 2, role: 'approver' });
    const call = await shop.refund(1);
    expect(call.rolesNeeded).toEqual([{ role: 'approver', approvals: 2 }]);
    const answers = [];
    for (const reviewer of [shop.api, first, first]) {
      const { body } = await reviewer.request('POST', `/calls/${call.id}/approve`, {});
      answers.push(body.code ?? body.status);
    }
    expect(answers).toEqual(['role_required', 'waiting', 'already_decided']);
    expect(stage.vendor.calls).toHaveLength(0);
    expect((await shop.approved(call, second)).status).toBe('succeeded');
  });

  it("expires a call after its rule's own time", async () => {
    const shop = await stage.shop();
    await shop.rule({ effect: 'hold', expirySeconds: 1 });
    expect((await shop.ended(await shop.refund(1))).status).toBe('expired');
  });

  it('takes no edited arguments from a reviewer', async () => {
    const shop = await stage.shop();
    const { id } = await shop.refund(900);
    const reply = await shop.api.request('POST', `/calls/${id}/approve`, {
      arguments: { amount: 9 },
    });
    expect([reply.status, (await shop.read({ id })).status]).toEqual([422, 'waiting']);
  });

  it('approves and denies many calls in one request, each on its own', async () => {
    const shop = await stage.shop();
    const [a, b, c, d] = await Promise.all(
      [1, 2, 3, 4].map(async (n) => (await shop.refund(n)).id),
    );
    const denied = await shop.api.post('/calls/deny', { calls: [a, b], note: 'Out of policy' });
    expect(denied.items).toEqual([a, b].map((id) => ({ id, status: 'denied' })));
    expect((await shop.read({ id: b })).notes).toMatchObject([{ text: 'Out of policy' }]);
    const approved = await shop.api.post('/calls/approve', { calls: [a, c, c, 'nonsense', d] });
    expect(approved.items.map(({ status, problem }) => status ?? problem.code)).toEqual([
      'already_decided',
      'approved',
      'call_unknown',
      'approved',
    ]);
    await Promise.all([c, d].map((id) => shop.ended({ id })));
    expect(stage.vendor.calls).toHaveLength(2);
    const tooMany = { calls: Array.from({ length: 1001 }, (_, n) => String(n)) };
    expect((await shop.api.request('POST', '/calls/approve', tooMany)).status).toBe(413);
  });
});

describe('a stop', () => {
  it.each(['agent', 'connection', 'workspace'])(
    'of the %s acts at once, both ways',
    async (kind) => {
      const shop = await stage.shop();
      const other = await shop.withAgent();
      const waiting = await shop.refund(1);
      const target = kind === 'workspace' ? {} : { [kind]: shop[kind].id };
      const stop = await shop.api.post('/stops', { ...target, reason: 'Refund loop' });
      expect(fate(await shop.read(waiting))).toBe('cancelled: stopped');
      expect(fate(await shop.call('stock'))).toBe('refused: stopped');
      expect((await other.call('stock')).status).toBe(kind === 'agent' ? 'succeeded' : 'refused');
      expect((await shop.api.get(`/agents/${shop.agent.id}/policy`)).tools[0].stopped).toBe(true);
      await shop.api.delete(`/stops/${stop.id}`);
      expect((await shop.call('stock')).status).toBe('succeeded');
    },
  );

  it('records who and why, and keeps the words out of the log', async () => {
    const { api } = await stage.shop();
    const admin = await api.invite('admin');
    const { id } = await admin.post('/stops', { reason: 'Ada reported a leak' });
    await admin.delete(`/stops/${id}`);
    const by = `member:${admin.id}`;
    expect(await api.list('/stops')).toEqual([]);
    expect(await api.list('/stops?lifted=true')).toMatchObject([
      { id, reason: 'Ada reported a leak', stoppedBy: by, liftedBy: by },
    ]);
    const events = await api.list('/events');
    expect(events.find(({ type }) => type === 'CallsStopped').actor).toBe(by);
    expect(JSON.stringify(events)).not.toContain('Ada');
  });

  it('cancels a call that is approved and not yet sent', async () => {
    const shop = await stage.shop();
    const { node, vendor } = stage;
    const restart = async (args) => {
      await node.stop();
      await Object.assign(node, { args }).start();
    };
    await restart(['serve', '--no-worker']);
    const calls = [await shop.refund(1), await (await shop.withAgent()).refund(2)];
    await shop.api.post('/calls/approve', { calls: calls.map(({ id }) => id) });
    await shop.api.post('/stops', { agent: shop.agent.id, reason: 'Wrong batch' });
    await restart(['serve']);
    await eventually(async () =>
      expect(
        (await Promise.all(calls.map((call) => shop.read(call)))).map(({ status }) => status),
      ).toEqual(['cancelled', 'succeeded']),
    );
    expect(vendor.calls).toHaveLength(1);
  });
});

it('counts a person and their service account once on a plan, and on its calls', async () => {
  const shop = await stage.shop();
  await shop.rule({ effect: 'hold', approvals: 2 });
  const admin = await shop.api.invite('admin');
  const { id: member, token } = await shop.api.post('/service-accounts', {
    name: 'Bot',
    role: 'approver',
  });
  const calls = [{ tool: 'shop__refund', arguments: { amount: 5 } }];
  const approve = `/plans/${(await shop.bot.post('/plans', { calls })).id}/approve`;
  await shop.api.as(token).post(approve);
  await expect(shop.api.post(approve)).rejects.toThrow('count as one reviewer');
  expect(await admin.post(approve)).toMatchObject({ status: 'approved' });
  await admin.post('/tokens', { member });
  expect(await shop.refund(5)).toMatchObject({ status: 'waiting', approvers: [member] });
});
