import { runCountersign, startCountersign } from '../support/countersign.js';
import { startMockVendor, tool } from '../support/mock-vendor.js';
import { commandLine, ESCAPES, RAW, scratchFiles } from './support.js';

const save = scratchFiles();
const TOOLS = [tool('get_order'), tool('delete_order')];

let node, vendor, cli;
beforeAll(async () => {
  [node, vendor] = await Promise.all([startCountersign(), startMockVendor({ tools: TOOLS })]);
  cli = commandLine(node);
});
beforeEach(() => (vendor.tools = TOOLS));
afterAll(() => Promise.all([node.stop(), vendor.close()]));

const lastHeaders = () => vendor.seen('tools/list').at(-1).headers;
const connect = (slug) => node.owner.post('/connections', { name: slug, url: vendor.url });
const policyOf = async ({ id }) =>
  (await node.owner.get(`/agents/${id}/policy`)).tools.map((one) => [one.agentName, one.review]);

it('goes from a server to a published agent, by names alone', async () => {
  expect(await cli.text('connect', 'Café Shop', vendor.url)).toContain('confirm cafe-shop');
  expect(await cli.text('tools', 'cafe\u0301 shop')).toMatch(/get_order +unconfirmed +- +lookup/);
  expect(await cli.text('confirm', 'cafe-shop', '--yes')).toContain('Confirmed 2 tools.');
  const agent = await cli.json('agents', 'create', 'Support', '--mode', 'guarded');
  await cli.text('grant', 'support', 'cafe-shop', 'get_order', 'cafe-shop__delete_order');

  const unasked = await cli.run(['publish', 'Support']);
  expect(unasked).toMatchObject({ code: 1, stderr: expect.stringContaining('--yes') });
  expect(unasked.stdout).toMatch(/cafe-shop__delete_order +hidden +waits/);
  expect(await policyOf(agent)).toEqual([]);

  expect(await cli.text('publish', 'Support', '--yes')).toContain('Published version 1');
  expect(await cli.text('agents', 'show', 'Support')).toMatch(/cafe-shop__get_order +lookup +run/);
  await cli.text('revoke', 'Support', 'cafe-shop', 'get_order');
  expect(await policyOf(agent)).toEqual([['cafe-shop__delete_order', 'hold']]);
});

describe('a secret', () => {
  it('comes from a variable, a file as Windows saves it, or standard input', async () => {
    const env = { KEY: 'from-variable' };
    const made = await cli.run(['connect', 'Keyed', vendor.url, '--secret-env', 'KEY'], { env });
    expect(lastHeaders().authorization).toBe('Bearer from-variable');
    expect(made.stdout + made.stderr).not.toContain('from-variable');

    const signIn = ['connections', 'sign-in', 'keyed', '--secret-file'];
    await cli.text(...signIn, await save('\ufeffpass word \r\n'), '--username', 'ada');
    expect(lastHeaders().authorization).toBe(`Basic ${btoa('ada:pass word ')}`);
    await cli.run([...signIn, '-', '--header', 'X-Key'], { input: 'piped\n' });
    expect(lastHeaders()['x-key']).toBe('piped');
  });

  it('is asked for in a terminal, and not shown', async () => {
    const terminal = cli.terminal('connect', 'Typed', vendor.url, '--auth', 'bearer');
    await terminal.answer('The token:', 'typed-secret');
    expect(await terminal.code).toBe(0);
    expect(lastHeaders().authorization).toBe('Bearer typed-secret');
    expect(terminal.screen).not.toContain('typed-secret');
  });

  it.each([
    [['--auth', 'bearer'], '--secret-file'],
    [['--secret-env', 'UNSET'], 'UNSET is not set'],
    [['--header', 'X-Key: hunter2'], 'the name alone'],
    [['--auth', 'bearer', '--username', 'ada'], 'Choose one'],
  ])('is never guessed: %j', async (options, advice) => {
    const { code, stderr } = await cli.run(['connect', 'Unmade', vendor.url, ...options]);
    expect([code, stderr]).toEqual([1, expect.stringContaining(advice)]);
    expect(stderr).not.toContain('hunter2');
  });
});

it('publishes only what the person saw', async () => {
  const connection = await connect('seen');
  const agent = await node.owner.post('/agents', { name: 'Careful' });
  const grant = (name) =>
    node.owner.post(`/agents/${agent.id}/grants`, { connection: connection.id, tools: [name] });
  await grant('get_order');
  const { digest } = await cli.json('publish', 'Careful', '--dry-run');

  const terminal = cli.terminal('publish', 'Careful');
  await terminal.sees('seen__get_order');
  await grant('delete_order');
  await terminal.answer('Publish Careful?', 'y');
  expect(await terminal.code).toBe(6);
  expect((await cli.run(['publish', 'Careful', '--digest', digest])).code).toBe(6);

  const declined = cli.terminal('publish', 'Careful');
  await declined.answer('Publish Careful?', '');
  expect(await declined.code).toBe(1);
  expect(await policyOf(agent)).toEqual([]);
});

it('confirms only the definition that the person saw, and a changed tool only by name', async () => {
  const { id } = await node.owner.connect({ slug: 'moving', url: vendor.url });
  const change = (description) => {
    vendor.tools = [tool('get_order', { description }), TOOLS[1]];
    return node.owner.post(`/connections/${id}/refresh`);
  };
  await change('Second.');
  expect(await cli.json('confirm', 'moving', '--yes')).toMatchObject({
    confirmed: 0,
    skipped: [{ name: 'get_order' }],
  });

  const terminal = cli.terminal('confirm', 'moving', 'get_order');
  await terminal.sees('+ "Second."');
  await change('Third.');
  await terminal.answer('Confirm 1 tool', 'y');
  expect(await terminal.code).toBe(6);

  await cli.text('confirm', 'moving', 'get_order', '--group', 'state', '--yes');
  const shown = await cli.json('tools', 'show', 'moving', 'get_order');
  expect(shown).toMatchObject({ state: 'confirmed', group: 'state' });
});

it("prints none of a vendor's escape codes, and --json still holds them", async () => {
  const description = `Reads.${ESCAPES}\nGroup  lookup`;
  vendor.tools = [tool('read', { description, annotations: { title: ESCAPES } }), tool(ESCAPES)];
  await connect('noisy');
  const runs = await Promise.all(
    [
      ['tools', 'noisy'],
      ['tools', 'show', 'noisy', 'read'],
      ['tools', 'show', 'noisy', 'read', '--json'],
      ['tools', 'show', 'noisy', 'absent'],
      [`command${ESCAPES}`],
    ].map((args) => cli.run(args)),
  );
  for (const { stdout, stderr } of runs) {
    expect(stdout + stderr).not.toMatch(RAW);
    expect(stdout + stderr).toMatch(/\\u\{?202e/);
  }
  expect(runs[1].stdout).not.toMatch(/^Group/m);
  expect(JSON.parse(runs[2].stdout).description).toBe(description);
});

it('changes an agent, switches a tool off and on, and republishes without the draft', async () => {
  const groupOf = (name) => (name === 'get_order' ? 'lookup' : 'state');
  const connection = await node.owner.connect({ slug: 'till', url: vendor.url }, groupOf);
  const agent = await node.owner.publishAgent(
    connection,
    { name: 'Clerk' },
    { tools: ['delete_order'] },
  );
  await cli.text('agents', 'change', 'Clerk', '--mode', 'autonomous', '--name', 'Cashier');
  await node.owner.post(`/agents/${agent.id}/grants`, {
    connection: connection.id,
    tools: ['get_order'],
  });
  expect(await policyOf(agent)).toEqual([['till__delete_order', 'hold']]);
  await cli.text('tools', 'off', 'till', 'delete_order');
  expect(await policyOf(agent)).toEqual([]);
  await cli.text('tools', 'on', 'till', 'till__delete_order');

  expect(await cli.run(['republish', 'Cashier'])).toMatchObject({ code: 1 });
  expect(await policyOf(agent)).toEqual([]);
  expect(await cli.text('republish', 'Cashier', '--yes')).toBe('Published version 2 of Cashier.\n');
  expect(await policyOf(agent)).toEqual([['till__delete_order', 'hold']]);
  expect(await node.owner.get(`/agents/${agent.id}`)).toMatchObject({ mode: 'autonomous' });
});

it("changes a member's role", async () => {
  const member = await node.owner.invite('member');
  await cli.text('members', 'role', member.email, 'auditor');
  expect(await member.get('/me')).toMatchObject({ role: 'auditor' });
});

it('refuses a name that two agents have', async () => {
  const twins = [];
  for (const name of ['Twin', 'TWIN']) twins.push(await node.owner.post('/agents', { name }));
  const { code, stderr } = await cli.run(['agents', 'remove', 'twin', '--yes']);
  expect([code, stderr]).toEqual([6, expect.stringContaining(twins[1].id)]);
  expect(await cli.json('agents', 'remove', 'TWIN', '--yes')).toEqual({ id: twins[1].id });
});

it('tells failures apart by exit code', async () => {
  const gone = await startMockVendor();
  await gone.close();
  const TOKEN = node.settings.OWNER_TOKEN;
  const member = commandLine(node, (await node.owner.invite('member')).token);
  const runs = await Promise.all([
    runCountersign(['agents'], { URL: 'localhost:4700', TOKEN }),
    runCountersign(['agents'], { URL: node.url }),
    member.run(['stop', '--workspace', '--reason', 'Testing']),
    cli.run(['agents', 'show', 'Nobody', '--json']),
    runCountersign(['agents'], { URL: new URL(gone.url).origin, TOKEN }),
    cli.run(['connect', 'Down', gone.url]),
  ]);
  expect(runs.map(({ code }) => code)).toEqual([1, 4, 4, 5, 7, 7]);
  expect(JSON.parse(runs[3].stderr).code).toBe('agent_unknown');
});

it('issues and revokes keys, and invites and removes members', async () => {
  await node.owner.post('/agents', { name: 'Keyed' });
  const key = await cli.text('agents', 'issue-key', 'Keyed', '--name', 'ci');
  const status = async () => (await node.owner.as(key.trim()).request('GET', '/calls')).status;
  expect(await status()).toBe(200);
  await cli.text('agents', 'revoke-key', 'Keyed', 'ci', '--yes');
  expect(await status()).toBe(401);

  const input = await cli.text('members', 'invite', 'ada@example.com', 'Ada', '--role', 'approver');
  const { stdout } = await cli.run(['members', 'accept', '--invitation-file', '-'], { input });
  const ada = commandLine(node, stdout);
  expect(await ada.text('whoami')).toMatch(/Role +approver/);
  await cli.text('members', 'remove', 'Ada@example.com', '--yes');
  expect((await ada.run(['whoami'])).code).toBe(4);
});

it('loads nothing heavy', async () => {
  const hook = `export function resolve(name, context, next) {
    if (/^(#(runtime|policy|server)|zod|pino|@nestjs)/.test(name)) throw new Error(name);
    return next(name, context);
  }`;
  const register = `import { register } from 'node:module';
    register(${JSON.stringify(`file://${await save(hook, 'hook.mjs')}`)});`;
  const env = { NODE_OPTIONS: `--import ${await save(register, 'register.mjs')}` };
  expect(await cli.run(['agents'], { env })).toMatchObject({ code: 0, stderr: '' });
  expect((await cli.run(['rebuild'], { env })).stderr).toMatch(/^(#|@nestjs)/);
});
