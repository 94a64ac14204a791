import { newWorkspace, outcome } from '../people/support.js';
import { startCountersign } from '../support/countersign.js';
import { startMockVendor, tool } from '../support/mock-vendor.js';
import { told } from './support.js';

const ORDER = { inputSchema: { type: 'object', properties: { customer: { type: 'string' } } } };
const TOOLS = [tool('get_order', ORDER), tool('refund'), tool('tag')];
const groupOf = (name) => ({ refund: 'state', tag: 'route' })[name] ?? 'lookup';

let node, vendor, owner, shop, agent, configuration, support;

beforeAll(async () => {
  vendor = await startMockVendor();
  node = await startCountersign({ LISTING_INTERVAL_SECONDS: 3600 });
});
afterAll(() => Promise.all([node.stop(), vendor.close()]));

beforeEach(async () => {
  vendor.tools = TOOLS;
  owner = await newWorkspace(node);
  const auth = { type: 'bearer', token: 'sk_live_first' };
  shop = await owner.connect({ slug: 'shop', url: vendor.url, auth }, groupOf);
  const settings = { name: 'Support', mode: 'guarded', waitSeconds: 0 };
  agent = await owner.publishAgent(shop, settings, { tools: ['get_order', 'tag'] });
  ({ configuration } = await owner.get('/configuration'));
  [support] = configuration.agents;
  vendor.reset();
});

const plan = (options) => owner.post('/configuration/plan', { configuration, ...options });
const apply = (options) => owner.post('/configuration/apply', { configuration, ...options });
const refusal = async (options, api = owner) =>
  (await api.request('POST', '/configuration/apply', { configuration, ...options })).body;
const eventCount = async () => (await owner.list('/events')).length;

async function reviews() {
  const { tools } = await owner.get(`/agents/${agent.id}/policy`);
  return Object.fromEntries(tools.map(({ agentName, review }) => [agentName, review]));
}

it('applies what it marks stricter at once, and what it marks looser at the publish', async () => {
  Object.assign(support, { mode: 'custom', hold: ['route'] });
  support.grants[0].tools = ['refund', 'tag'];
  const planned = await plan();
  expect(told(planned)).toEqual([
    'agent Support: stricter, now: hold route (mode custom)',
    'agent Support: looser, publish: stop holding message, state (mode custom)',
    'agent Support: looser, publish: grant refund of shop',
    'agent Support: stricter, now: revoke get_order of shop',
  ]);
  expect(await reviews()).toEqual({ shop__get_order: 'run', shop__tag: 'run' });
  expect(told(await apply({ digest: planned.digest }))).toEqual(told(planned));
  expect(await reviews()).toEqual({ shop__tag: 'hold' });
  expect(told(await plan())).toEqual([]);
  await apply({ publish: true });
  expect(await reviews()).toEqual({ shop__refund: 'run', shop__tag: 'hold' });
  expect(told(await plan({ publish: true }))).toEqual([]);
});

it('turns tool search on, and off when the file leaves it out', async () => {
  support.toolSearch = true;
  expect(told(await apply())).toEqual([expect.stringContaining('turn tool search on')]);
  expect((await owner.get(`/agents/${agent.id}`)).toolSearch).toBe(true);
  expect(told(await plan())).toEqual([]);
  delete support.toolSearch;
  expect(told(await apply())).toEqual([expect.stringContaining('turn tool search off')]);
  expect((await owner.get(`/agents/${agent.id}`)).toolSearch).toBe(false);
});

it('marks changes to tools, roles, users and rules', async () => {
  await owner.post('/roles', { name: 'desk', permissions: ['calls.read'] });
  await owner.post('/rules', { name: 'Big', tool: '*', effect: 'hold', when: 'args.n > 1' });
  ({ configuration } = await owner.get('/configuration'));
  const { tools } = configuration.connections.shop;
  tools.tag.group = 'state';
  Object.assign(tools.refund, { group: 'note', enabled: false });
  configuration.roles.desk.permissions = ['calls.review'];
  configuration.rules[0].when = 'args.n > 2';
  Object.assign(configuration.agents[0], {
    name: 'Desk',
    formerly: 'Support',
    users: [owner.email],
  });
  expect(told(await apply())).toEqual([
    'role desk: stricter, now: take away calls.read',
    'role desk: looser, now: give calls.review',
    'connection shop: looser, publish: move from state to note: refund',
    'connection shop: stricter, now: move from route to state: tag',
    'connection shop: stricter, now: switch off refund',
    'agent Desk: neutral, now: rename it from "Support"',
    `agent Desk: stricter, now: let it act only for ${owner.email}`,
    'the workspace: stricter, now: add the rule "Big": hold * when args.n > 2',
    'the workspace: looser, publish: remove the rule "Big": hold * when args.n > 1',
  ]);
  expect((await owner.get(`/agents/${agent.id}`)).name).toBe('Desk');
  expect(told(await plan({ prune: true }))).toEqual([]);
});

it('reaches any form of grants from any other', async () => {
  const bound = { tools: ['get_order'], bind: { customer: 'id' } };
  const forms = [
    [],
    [{ tools: 'all' }],
    [{ tools: 'all', except: ['refund'], sensitive: true }, bound],
    [bound, { tools: ['refund', 'tag'], enabled: false }],
  ].map((form) => form.map((grant) => ({ connection: 'shop', ...grant })));
  for (const from of forms)
    for (const to of forms) {
      for (const grants of [from, to])
        await apply({ configuration: { ...configuration, agents: [{ ...support, grants }] } });
      const [now] = (await owner.get('/configuration')).configuration.agents;
      expect(now.grants ?? []).toEqual(to);
    }
});

it('deletes only when asked to, and never what a member keeps for themselves', async () => {
  await owner.post('/roles', { name: 'desk', permissions: [] });
  await owner.post('/rules', { tool: '*', effect: 'hold' });
  await owner.post('/agents', { name: 'Mine', kind: 'assistant' });
  await owner.connect({ slug: 'mine', url: vendor.url, availability: 'only_you' });
  configuration = { version: 1 };
  const kept = await apply();
  expect([kept.changes.length, kept.notes.length]).toEqual([0, 4]);
  expect(told(await apply({ prune: true }))).toHaveLength(4);
  expect((await owner.get('/configuration')).configuration).toEqual({ version: 1 });
  expect(await owner.list('/agents')).toMatchObject([{ name: 'Mine' }]);
  expect(await owner.list('/connections')).toMatchObject([{ slug: 'mine' }]);
});

it('refuses a plan once the workspace, the file or the options have moved', async () => {
  support.mode = 'supervised';
  const { digest } = await plan();
  expect(await refusal({ digest, prune: true })).toMatchObject({ status: 409, code: 'plan_stale' });
  expect(await refusal({ digest, configuration: { version: 1 } })).toMatchObject({
    code: 'plan_stale',
  });
  await owner.post('/agents', { name: 'Meanwhile' });
  expect(await refusal({ digest })).toMatchObject({ code: 'plan_stale' });
  expect((await owner.get(`/agents/${agent.id}`)).mode).toBe('guarded');
});

it('refuses if the workspace moves while a new server is being listed', async () => {
  configuration.connections.second = { url: vendor.url };
  const { digest } = await plan();
  expect(vendor.turns.filter(({ headers }) => !headers.authorization)).toEqual([]);
  vendor.once('tools/list', async (turn) => {
    await owner.post('/agents', { name: 'Meanwhile' });
    return turn.proceed();
  });
  expect(await refusal({ digest })).toMatchObject({ code: 'plan_stale' });
  expect(await owner.list('/connections')).toHaveLength(1);
});

it.each([
  [
    'another fingerprint',
    () => ({ tools: { refund: { group: 'state', fingerprint: 'a1' } } }),
    'tool_changed',
    '/tools/refund',
  ],
  ['no such tool', () => ({ tools: { gone: { enabled: false } } }), 'tool_unknown', '/tools/gone'],
  [
    'no listing',
    () => ({ url: `${vendor.url}/nothing`, tools: { tag: {} } }),
    'listing_failed',
    '',
  ],
  [
    'no secret',
    () => ({ auth: { type: 'bearer', token: { env: 'X' } } }),
    'secret_missing',
    '/auth/token',
  ],
])('changes nothing when a new server has %s', async (_, more, code, place) => {
  vendor.on('*', (turn) =>
    turn.request.url.endsWith('nothing') ? turn.status(500) : turn.proceed(),
  );
  const before = await eventCount();
  support.mode = 'supervised';
  configuration.roles = { desk: { permissions: [] } };
  configuration.connections.fine = { url: vendor.url };
  configuration.connections.second = { url: vendor.url, ...more() };
  const refused = await refusal();
  expect([refused.code, refused.detail.split(' ')[0]]).toEqual([
    code,
    `#/connections/second${place}`,
  ]);
  expect(await eventCount()).toBe(before);
});

it('makes the checks that REST makes', async () => {
  await owner.post('/roles', { name: 'ops', permissions: ['connections.manage', 'agents.manage'] });
  const ops = await owner.invite('ops');
  configuration.connections.shop.tools.refund.group = 'lookup';
  expect(await refusal({}, ops)).toMatchObject({
    status: 403,
    detail: expect.stringContaining('tools.confirm'),
  });
  support.grants = [{ connection: 'shop', tools: ['get_order'], bind: { custmer: 'id' } }];
  expect((await refusal()).code).toBe('argument_unknown');
  support.waitSeconds = 56;
  expect((await refusal()).detail).toMatch(/^#\/agents\/0\/waitSeconds waitSeconds must be/);
});

it('does not confirm a changed tool again, even when it has changed back', async () => {
  for (const tools of [[...TOOLS.slice(0, 2), tool('tag', { description: 'Other.' })], TOOLS]) {
    vendor.tools = tools;
    await owner.post(`/connections/${shop.id}/refresh`);
    const { changes, notes } = await apply();
    expect([changes, notes[0]]).toEqual([[], expect.stringContaining('shop__tag has changed')]);
    expect((await reviews()).shop__tag).toBe('hold');
  }
  expect(
    (await owner.get('/configuration')).configuration.connections.shop.tools.tag,
  ).toBeUndefined();
});

it('rotates a secret, and lets no edit move a stored one', async () => {
  const secrets = (token) => ({ secrets: { 'env:MCP_SHOP_TOKEN': token } });
  expect(told(await apply(secrets('sk_live_first')))).toEqual([]);
  const rotated = await apply(secrets('sk_live_second'));
  expect(told(rotated)).toEqual(['connection shop: neutral, now: change its sign-in']);
  await owner.as(agent.key).post('/calls', { tool: 'shop__get_order' });
  expect(vendor.calls[0].headers.authorization).toBe('Bearer sk_live_second');

  const { shop: wanted } = configuration.connections;
  wanted.auth = { type: 'query', name: 'key', value: { env: 'UNSET' } };
  expect((await refusal()).code).toBe('secret_missing');
  wanted.url = `${vendor.url}/other`;
  expect((await refusal()).code).toBe('connection_fixed');
});

it('leaves the tools of a server that awaits a sign-in for later, and says so', async () => {
  vendor.on('*', (turn) => (turn.headers.authorization ? turn.proceed() : turn.status(401)));
  const tools = { refund: configuration.connections.shop.tools.refund };
  configuration.connections.later = { url: vendor.url, auth: { type: 'oauth' }, tools };
  support.grants.push({ connection: 'later', tools: 'all', except: ['tag'] });
  const planned = await plan();
  expect(await apply()).toEqual(planned);
  expect(told(planned)).toEqual(['connection later: neutral, now: connect it as "later"']);
  expect(planned.notes[0]).toMatch(/Sign in to it, then apply again/);
});

it('does not guess which of two agents with one name is meant', async () => {
  await owner.post('/agents', { name: 'Support' });
  expect(await outcome(owner, 'POST', '/configuration/plan', { configuration })).toBe(
    '422 invalid_configuration',
  );
});

it('knows an agent by its name, however the accents and spaces were saved', async () => {
  await owner.patch(`/agents/${agent.id}`, { name: 'Caf\u00e9 desk' });
  support.name = 'Cafe\u0301\u00a0desk';
  expect(told(await plan({ prune: true }))).toEqual([]);
});

it('does not rename a connection for how its accents were saved', async () => {
  const [{ id, slug }] = await owner.list('/connections');
  await owner.patch(`/connections/${id}`, { name: 'Caf\u00e9' });
  configuration.connections[slug].name = 'Cafe\u0301';
  expect(told(await plan())).toEqual([]);
});

it('plans nothing for its own export of personal, secret and missing things', async () => {
  const url = vendor.url;
  const header = { type: 'header', name: 'X-Key', value: 'sk_live_own' };
  await owner.connect({
    slug: 'a-b',
    url: `${url}?key=sk_live_1`,
    account: 'personal',
    auth: header,
  });
  await owner.connect({
    slug: 'a_b',
    url: `${url}?key=sk_live_2`,
    auth: { type: 'basic', username: 'sk_live_3', password: '' },
  });
  vendor.tools = TOOLS.slice(0, 2);
  await owner.post(`/connections/${shop.id}/refresh`);
  ({ configuration } = await owner.get('/configuration'));
  const { 'a-b': first, a_b: second } = configuration.connections;
  expect([first.url, second.url]).toEqual([{ env: 'MCP_A_B_URL' }, { env: 'MCP_A_B_URL_2' }]);
  expect(JSON.stringify(configuration)).not.toContain('sk_live');
  expect(told(await plan())).toEqual([]);
});
