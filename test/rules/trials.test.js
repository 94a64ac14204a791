import { startStage, times } from './fixture.js';

let stage;
beforeAll(async () => {
  stage = await startStage();
});
afterAll(() => stage.stop());

const refund = { tool: 'shop__refund' };
const backtest = (shop, body, api = shop.api) =>
  api.post(`/agents/${shop.agent.id}/backtest`, body);
const waysOf = ({ ways }) =>
  ways.map(
    (way) => `${way.from} ${way.fromApprovals} > ${way.to} ${way.toApprovals}: ${way.calls}`,
  );

describe('a backtest', () => {
  it('decides past calls again under the draft, and sends and records nothing', async () => {
    const shop = await stage.shop();
    const calls = [];
    for (const amount of [10, 20, 500, 5000, '7']) calls.push(await shop.refund(amount));
    await shop.call('stock');
    expect(await backtest(shop)).toMatchObject({ calls: 6, changed: 0, examples: [] });

    await shop.rule({ effect: 'allow', when: 'args.amount < 50', name: 'Small' });
    const events = await shop.api.list('/events');
    const addRules = [
      { ...refund, effect: 'hold', when: 'args.amount > 1000', approvals: 2 },
      { tool: 'shop__stock', effect: 'deny' },
    ];
    const result = await backtest(shop, { addRules });
    expect(result).toMatchObject({ calls: 6, changed: 5, skipped: 0, failed: 1 });
    expect(waysOf(result)).toEqual([
      'hold 1 > run 0: 2',
      'hold 1 > hold 2: 2',
      'run 0 > refuse 0: 1',
    ]);
    expect(result.examples[0]).toMatchObject({
      call: calls[0].id,
      reason: expect.stringContaining('Small'),
    });
    expect(await shop.api.list('/events')).toEqual(events);
    expect(stage.vendor.calls).toHaveLength(1);
    expect((await shop.refund(30)).status).toBe('waiting');
  });

  it('refuses a rule to try that names no tool', async () => {
    const shop = await stage.shop();
    const addRules = [{ tool: 'refund', effect: 'deny' }];
    await expect(backtest(shop, { addRules })).rejects.toThrow(/422.*tool_unknown/);
  });

  it('counts limits afresh over many pages, and reads large arguments', async () => {
    const shop = await stage.shop({ mode: 'autonomous' });
    for (let n = 0; n < 9; n++) await times(50, () => shop.refund(2));
    await shop.call('refund', { amount: 1, reason: 'x'.repeat(100_000) });
    const limit = { sum: 'args.amount', max: 841, perSeconds: 3600 };
    const result = await backtest(shop, { addRules: [{ ...refund, effect: 'deny', limit }] });
    expect(result).toMatchObject({ calls: 451, changed: 30, failed: 0 });
    expect(result.examples).toHaveLength(5);
    expect((await backtest(shop, { since: '2999-01-01' })).calls).toBe(0);
    await expect(backtest(shop, { since: 'yesterday' })).rejects.toThrow('invalid_moment');
  });

  it("tells an agent's owner nothing about arguments that they may not read", async () => {
    const base = await stage.shop();
    const member = await base.api.invite('member');
    const shop = await base.withAgent({ mode: 'autonomous', owners: [member.id] });
    await shop.refund(5);
    await shop.refund(5, await shop.pass({ id: 'ada', plan: 'gold' }));
    const addRules = [{ ...refund, effect: 'deny', when: 'args.amount == 5 && has(person.plan)' }];
    expect(await backtest(shop, { addRules }, member)).toMatchObject({
      calls: 1,
      changed: 0,
      skipped: 1,
    });
    expect(await backtest(shop, { addRules })).toMatchObject({ calls: 2, changed: 1, skipped: 0 });
    await expect(backtest(base, {}, member)).rejects.toThrow('403');
  });
});

describe('a dry run', () => {
  const dryRun = (shop, body) =>
    shop.api.post(`/agents/${shop.agent.id}/dry-run`, { ...refund, ...body });

  it('explains every rule, and reserves nothing', async () => {
    const shop = await stage.shop({ mode: 'autonomous' });
    await shop.rule({ effect: 'deny', limit: { calls: 2, perSeconds: 3600 } });
    await shop.rule({ effect: 'deny', when: 'args.amount > 9000' });
    await shop.refund(1);
    await shop.rule({ effect: 'hold', when: 'args.currency != "EUR"', approvals: 2 });
    await shop.rule({ effect: 'allow' });
    await shop.publish();
    for (let n = 0; n < 2; n++)
      expect(await dryRun(shop, { arguments: { amount: 5 } })).toMatchObject({
        review: 'hold',
        reasonCode: 'rule_failed',
        approvals: 2,
        rules: [
          { found: 'within', used: 1 },
          { found: 'not_matched' },
          { found: 'failed', problem: 'There is no currency' },
          { found: 'not_tried' },
        ],
      });
    expect(stage.vendor.calls).toHaveLength(1);
  });

  it('tells nothing of a running sum to an owner who may not read sums', async () => {
    const base = await stage.shop();
    const member = await base.api.invite('member');
    const shop = await base.withAgent({ mode: 'autonomous', owners: [member.id] });
    await shop.rule({ effect: 'deny', limit: { sum: 'args.amount', max: 100, perSeconds: 3600 } });
    await shop.refund(70, await shop.pass({ id: 'ada' }));
    const reviews = (api) =>
      Promise.all(
        [30, 31, 101].map(
          async (amount) => (await dryRun({ ...shop, api }, { arguments: { amount } })).review,
        ),
      );
    expect(await reviews(shop.api)).toEqual(['run', 'refuse', 'refuse']);
    expect(await reviews(member)).toEqual(['run', 'run', 'refuse']);
    const { reason } = await dryRun({ ...shop, api: member }, { arguments: { amount: 31 } });
    expect(reason).toContain('left out of each sum');
  });

  it('fills bound arguments from the person, and can try the draft', async () => {
    const shop = await stage.shop();
    const grant = { connection: shop.connection.id, tools: ['refund'], bind: { to: 'email' } };
    await shop.api.post(`/agents/${shop.agent.id}/grants`, grant);
    await shop.rule({ effect: 'allow', when: 'args.to == "ada@example.com"' });
    const person = { id: 'ada', email: 'ada@example.com' };
    const reasons = [];
    for (const body of [{}, { person }, { person, draft: true }, { tool: 'shop__nothing' }])
      reasons.push(
        (await dryRun(shop, { arguments: { to: 'eve@example.com' }, ...body })).reasonCode,
      );
    expect(reasons).toEqual(['value_not_on_pass', 'mode_holds', 'rule_allows', 'not_granted']);
  });
});

it('gives advice from history, each with its backtest, and applies none of it', async () => {
  const shop = await stage.shop();
  const advice = async () => (await shop.api.get(`/agents/${shop.agent.id}/advice`)).items;
  const decide = async (verdict, name, count) => {
    const calls = await times(count, (n) => shop.call(name, { verdict, n }));
    await shop.api.post(`/calls/${verdict}`, { calls: calls.map(({ id }) => id) });
    await Promise.all(calls.map((call) => shop.ended(call)));
  };
  expect(await advice()).toEqual([]);
  await decide('approve', 'add_note', 10);
  await decide('deny', 'send_message', 3);
  await decide('approve', 'refund', 10);
  await decide('deny', 'refund', 3);

  const items = await advice();
  expect(
    items.map(({ tool, finding, backtest: result }) => [tool, finding, waysOf(result)]),
  ).toEqual([
    ['shop__stock', 'never_used', []],
    ['shop__add_note', 'always_approved', ['hold 1 > run 0: 10']],
    ['shop__send_message', 'always_denied', ['hold 1 > refuse 0: 3']],
  ]);
  expect(await shop.api.list('/rules')).toEqual([]);

  await shop.api.post('/rules', items[1].proposal.addRules[0]);
  expect((await advice()).map(({ finding }) => finding)).toEqual(['never_used', 'always_denied']);
});
