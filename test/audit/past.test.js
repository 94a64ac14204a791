import { tool } from '../support/mock-vendor.js';
import { Office, until } from './fixture.js';

let office;
beforeAll(async () => (office = await Office.open()));
afterAll(() => office.close());

async function story() {
  const owner = await office.workspace('Olive');
  const shop = await office.shop({
    owner,
    agent: { name: 'Helper' },
    connection: { name: 'Shop' },
  });
  const now = async () => (await owner.list('/events')).at(-1);
  const confirm = async (name, group) => {
    const tools = await owner.list(`/connections/${shop.connection.id}/tools`);
    const { fingerprint } = tools.find((one) => one.name === name);
    await owner.post(`/connections/${shop.connection.id}/confirmations`, {
      tools: [{ name, fingerprint, group }],
    });
  };
  return { owner, ...shop, now, confirm };
}

const told = (steps) => steps.map(({ kind, sentence }) => `${kind}: ${sentence}`);

describe('the past', () => {
  it('shows tools, grants and roles at a position or a time, and what differs since', async () => {
    const { owner, slug, agent, connection, now, confirm } = await story();
    const member = await owner.invite('approver');
    const then = await now();
    await owner.patch(`/members/${member.id}`, { role: 'admin' });
    await confirm('stock', 'message');
    await owner.post(`/agents/${agent.id}/revocations`, {
      connection: connection.id,
      tools: ['note'],
    });

    for (const at of [then.position, then.at]) {
      const state = (query) => owner.list(`/audit/state?at=${at}&${query}`);
      expect(await state(`id=${member.id}`)).toMatchObject([
        { kind: 'member', name: 'approver', state: { role: 'approver' } },
      ]);
      expect(await state(`kind=tool&tool=${slug}__stock`)).toMatchObject([
        { state: { group: 'lookup' } },
      ]);
      expect(
        (await state(`kind=grant&id=${agent.id}`)).map((one) => [one.tool, one.state.review]),
      ).toEqual([
        [`${slug}__note`, 'hold'],
        [`${slug}__refund`, 'hold'],
        [`${slug}__stock`, 'run'],
      ]);
    }
    expect(await owner.list(`/audit/difference?from=${then.position}`)).toMatchObject([
      { kind: 'grant', tool: `${slug}__note`, before: { review: 'hold' }, after: null },
      {
        kind: 'grant',
        tool: `${slug}__stock`,
        before: { review: 'run' },
        after: { review: 'hold' },
      },
      { kind: 'member', id: member.id, before: { role: 'approver' }, after: { role: 'admin' } },
      {
        kind: 'tool',
        tool: `${slug}__stock`,
        before: { group: 'lookup' },
        after: { group: 'message' },
      },
    ]);
    expect(await owner.list(`/audit/difference?from=${then.position}&to=${then.at}`)).toEqual([]);
    expect(await owner.list('/audit/state?at=2001-01-01')).toEqual([]);
  });

  it('shows a rule from when it binds until the publish after its removal, and a stop while it lasts', async () => {
    const { owner, slug, agent, now } = await story();
    const rule = await owner.post('/rules', { tool: `${slug}__stock`, effect: 'deny' });
    const stop = await owner.post('/stops', { agent: agent.id, reason: 'A drill' });
    const during = await now();
    await owner.delete(`/rules/${rule.id}`);
    await owner.delete(`/stops/${stop.id}`);
    expect(await owner.list(`/audit/difference?from=${during.position}`)).toMatchObject([
      { kind: 'rule', id: rule.id, before: { removed: false }, after: { removed: true } },
      { kind: 'stop', id: stop.id, before: { agent: agent.id }, after: null },
    ]);
    await owner.post(`/agents/${agent.id}/publish`);
    expect(await owner.list(`/audit/difference?from=${during.position}&kind=grant`)).toMatchObject([
      { before: { review: 'refuse', rules: [rule.id] }, after: { review: 'run', rules: [] } },
    ]);
  });

  it.each(['/audit/state?', '/audit/difference?from=1&', '/audit/timeline?'])(
    'pages %s without loss, for auditors only',
    async (path) => {
      const { owner, call } = await story();
      for (const count of [1, 2, 3]) await call('stock', { count });
      const approver = await owner.invite('approver');
      const items = [];
      for (let after = ''; after !== null;) {
        const page = await owner.get(
          `${path}limit=2${after && `&after=${encodeURIComponent(after)}`}`,
        );
        items.push(...page.items);
        after = page.next;
      }
      expect(items.length).toBeGreaterThan(8);
      expect(items).toEqual(await owner.list(path.slice(0, -1)));
      expect((await approver.request('GET', path)).status).toBe(403);
    },
  );

  it.each([
    '/audit/state?at=last-march',
    '/audit/state?at=1772355600',
    '/audit/difference?from=1&to=20270301',
    '/audit/difference',
    '/audit/timeline?agent=nobody',
    '/audit/timeline?tool=%00',
    '/audit/timeline?tool=a&visitor=b',
  ])('refuses %s', async (path) => {
    expect((await office.owner.request('GET', path)).status).toBe(422);
  });
});

describe('a timeline', () => {
  it('tells settings in plain words, and people, rules and stops without their ids', async () => {
    const { owner, slug, agent, connection, now } = await story();
    const member = await owner.invite('member');
    const { position } = await now();
    await owner.patch(`/agents/${agent.id}`, {
      waitSeconds: 9,
      toolSearch: true,
      owners: [member.id],
    });
    await owner.patch(`/connections/${connection.id}`, { guardrail: 'ask', grantableBy: 'admins' });
    await owner.delete(
      `/rules/${(await owner.post('/rules', { tool: `${slug}__*`, effect: 'deny' })).id}`,
    );
    await owner.delete(
      `/stops/${(await owner.post('/stops', { agent: agent.id, reason: 'x' })).id}`,
    );
    const { items } = await owner.get(`/audit/timeline?after=${position}`);
    expect(items.map(({ sentence }) => sentence.replaceAll(slug, 's'))).toEqual([
      'Olive changed agent "Helper": requests stay open for 9 seconds, tool search is on and it is owned by member.',
      'Olive changed connection "Shop": only admins may grant it and members are asked before a call is made for them.',
      'Olive added a rule for every agent: deny "s__*".',
      'Olive removed the deny rule on "s__*".',
      'Olive stopped the calls of agent "Helper".',
      'Olive lifted the stop on agent "Helper".',
    ]);
  });

  it('holds what concerns one tool, agent, connection or person', async () => {
    const { owner, slug, agent, connection, call, pass, now } = await story();
    const other = await office.shop({ owner });
    const approver = await owner.invite('approver');
    const rule = await owner.post('/rules', {
      agent: agent.id,
      tool: `${slug}__ref*`,
      effect: 'hold',
    });
    await owner.delete(`/rules/${rule.id}`);
    await other.call('stock');
    await call('stock');
    const before = await now();
    const held = await call('refund', {}, await pass({ id: 'v-1', name: 'Vera' }));
    await approver.post(`/calls/${held.id}/approve`);
    const timeline = (query) => owner.list(`/audit/timeline?${query}`);
    const types = async (query) => (await timeline(query)).map(({ type }) => type).join(' ');

    expect(await types(`tool=${slug}__refund`)).toBe(
      'ToolsListed ToolsConfirmed ToolsGranted RuleAdded RuleRemoved CallRequested',
    );
    expect((await timeline(`tool=${slug}__refund`))[1].data.tools).toMatchObject([
      { name: 'refund' },
    ]);
    expect(await types(`agent=${agent.id}&calls=false`)).toBe(
      'AgentCreated ToolsGranted AgentPublished CredentialIssued RuleAdded RuleRemoved',
    );
    expect(await types(`connection=${connection.id}`)).toBe(
      'ConnectionCreated ToolsListed ToolsConfirmed ToolsGranted CallRequested CallRequested',
    );
    expect(await types(`person=${approver.id}`)).toMatch(/^MemberAdded .* CallApproved$/);
    expect(await types('visitor=v-1')).toBe('PassIssued CallRequested');
    const from = new Date(Date.parse(before.at) + 1).toISOString();
    expect(
      (await timeline(`agent=${agent.id}&from=${from}`)).map(({ sentence }) => sentence),
    ).toEqual([expect.stringContaining(`Agent "Helper" called ${slug}__refund for Vera.`)]);
    await until(owner, held, 'succeeded');
    const [{ at, afterwards }] = await timeline(`agent=${agent.id}&from=${from}`);
    expect(afterwards.map(({ sentence }) => sentence)).toEqual([
      'approver approved the call as approver.',
      'Countersign recorded the outcome: succeeded.',
    ]);
    expect((await timeline(`agent=${agent.id}&to=${at}`)).at(-1).afterwards).toEqual([]);
    expect(await office.owner.list(`/audit/timeline?agent=${agent.id}`)).toEqual([]);
  });
});

describe('an explanation', () => {
  it('tells the confirmation, mode, grant, publish and approval, each with who and when', async () => {
    const { owner, slug, agent, call } = await story();
    const approver = await owner.invite('approver');
    const held = await call('refund');
    await approver.post(`/calls/${held.id}/approve`);
    await until(owner, held, 'succeeded');
    await owner.patch(`/agents/${agent.id}`, { mode: 'autonomous' });

    const { steps } = await owner.get(`/calls/${held.id}/explanation`);
    expect(told(steps)).toEqual([
      'listing: Olive listed the tools of connection "Shop": "refund" new or changed.',
      'confirmation: Olive confirmed "refund" as state on connection "Shop".',
      'mode: Olive created agent "Helper" in mode supervised, which holds note, route, content, message and state.',
      'grant: Olive granted all tools of connection "Shop" to agent "Helper".',
      'publish: Olive published version 1 of agent "Helper".',
      `request: Agent "Helper" called ${slug}__refund. It was held for 1 approval. The agent's mode holds this tool's group for review.`,
      'approval: approver approved the call as approver.',
      expect.stringMatching(/^run: Countersign started the call under policy version \d+\.$/),
      'run: Countersign recorded the outcome: succeeded.',
    ]);
    const approval = (await owner.list('/events')).find(({ type }) => type === 'CallApproved');
    expect(steps[6]).toMatchObject({ ...approval, actorName: 'approver' });
  });

  it('follows the ratchet: what stood at the publish, and everything since', async () => {
    const { owner, agent, call, confirm } = await story();
    await confirm('note', 'content');
    await owner.patch(`/agents/${agent.id}`, { mode: 'guarded' });
    await confirm('note', 'message');
    await owner.post(`/agents/${agent.id}/publish`);
    await confirm('note', 'route');
    const { steps, reasonCode } = await until(owner, await call('note'), 'waiting');
    const of = (wanted) => steps.filter(({ kind }) => kind === wanted).map(({ data }) => data);
    expect(reasonCode).toBe('held_until_republish');
    expect(of('confirmation').map(({ tools }) => tools[0].group)).toEqual(['message', 'route']);
    expect(of('mode')).toMatchObject([{ mode: 'guarded' }]);
    expect(of('publish')).toMatchObject([{ version: 2 }]);
  });

  it('names the rule, the stop or the change that got in the way', async () => {
    const { owner, slug, agent, connection, call } = await story();
    const rule = { tool: `${slug}__stock`, effect: 'hold', approvals: 2 };
    await owner.post('/rules', { ...rule, name: 'Large', when: 'args.count > 100' });
    await owner.post('/rules', { ...rule, name: 'Other', when: 'args.count < 0' });
    const held = await call('stock', { count: 500 });
    const stop = await owner.post('/stops', { agent: agent.id, reason: 'A drill' });
    const sentences = told((await until(owner, held, 'cancelled')).steps);
    expect(sentences.slice(5)).toEqual([
      `rule: Olive added rule "Large" for every agent: hold "${slug}__stock" when args.count > 100 for 2 approvals.`,
      expect.stringMatching(/held for 2 approvals\. .* The rule "Large" applied\.$/),
      'restriction: Olive stopped the calls of agent "Helper".',
      expect.stringMatching(/^restriction: Countersign cancelled the call\. A person has stopped/),
    ]);

    await owner.delete(`/stops/${stop.id}`);
    office.vendor.tools[2] = tool('note', { description: 'Now it does more.' });
    await owner.post(`/connections/${connection.id}/refresh`);
    const changed = await until(owner, await call('note'), 'waiting');
    expect(changed.steps.slice(-2).map(({ kind }) => kind)).toEqual(['listing', 'request']);
    expect(changed.reasonCode).toBe('changed');
  });

  it('names the guardrail that asked for consent, and the erasure that ended the call', async () => {
    const { owner, connection, call, pass } = await story();
    const member = await owner.invite('member');
    await member.put(`/connections/${connection.id}/me`, { guardrail: 'ask' });
    const held = await call('stock', {}, await pass(undefined, member));
    await owner.post('/erasures', { member: member.id });
    const { steps } = await until(owner, held, 'cancelled');
    const typesOf = (wanted) => steps.filter(({ kind }) => kind === wanted).map(({ type }) => type);
    expect(typesOf('guardrail')).toEqual(['ConnectionCreated', 'PersonalChoicesMade']);
    expect(typesOf('restriction')).toEqual(['MemberRemoved', 'PersonErased', 'CallCancelled']);
  });

  it('traces an approval to the plan that it came from', async () => {
    const { owner, slug, agent, call } = await story();
    const calls = [{ tool: `${slug}__refund`, arguments: { amount: 5 } }];
    const plan = await owner.as(agent.key).post('/plans', { calls });
    await owner.post(`/plans/${plan.id}/approve`);
    const { steps } = await until(owner, await call('refund', { amount: 5 }), 'succeeded');
    expect(told(steps)).toContain('plan: Olive approved the plan.');
    expect(told(steps)).toContain('approval: Countersign drew on a plan that Olive had approved.');
    expect(await office.verify(await office.export('', owner))).toMatchObject({
      code: 0,
      callsStarted: 1,
    });
  });

  it('is unknown to whoever may not know of the call', async () => {
    const { owner, call } = await story();
    const { id } = await call('stock');
    for (const [api, unknown] of [
      [await owner.invite('member'), id],
      [office.owner, id],
      [owner, '%00'],
    ])
      expect((await api.request('GET', `/calls/${unknown}/explanation`)).status).toBe(404);
  });
});
