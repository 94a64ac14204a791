import { readFile } from 'node:fs/promises';
import { startCountersign } from '../support/countersign.js';
import { eventually } from '../support/eventually.js';
import { startMockVendor, tool } from '../support/mock-vendor.js';
import { inBrowser, useBrowser } from './suite.js';

inBrowser('forms', () => {
  const open = useBrowser();
  let node, owner, vendor;
  beforeAll(async () => {
    const inputSchema = { type: 'object', properties: { customer: { type: 'string' } } };
    [node, vendor] = await Promise.all([
      startCountersign(),
      startMockVendor({ tools: [tool('refund', { inputSchema })] }),
    ]);
    ({ owner } = node);
  });
  afterAll(() => Promise.all([node?.stop(), vendor?.close()]));

  async function submit(page, button, fields = {}) {
    for (const [label, value] of Object.entries(fields)) await page.field(label).fill(value);
    await page.press(button, page.dialog());
    await page.getByRole('dialog').waitFor({ state: 'detached' });
  }

  it('connects with each kind of key, and retries a server that was down', async () => {
    const page = await open(owner, '/connections/new');
    vendor.on('*', (turn) => turn.status(500));
    await page.field('Address').fill(vendor.url);
    await page.field('Name').fill('Keyed');
    await page.field('Sign-in').selectOption('bearer');
    await page.field('Token').fill(' a-pasted-token ');
    await page.press('Connect');
    await page.sees(/^Error$/);
    vendor.reset();
    await page.press('Retry');
    await page.press('Accept all suggestions');
    await page.sees('1 confirmed');
    expect(vendor.seen('tools/list').at(-1).headers.authorization).toBe('Bearer a-pasted-token');

    await page.goto(`${page.url()}?tab=settings`);
    const basic = `Basic ${btoa('user: spaced ')}`;
    for (const [type, fields, sent] of [
      ['header', { Header: 'X-Key', Key: 'in-a-header' }, { headers: { 'x-key': 'in-a-header' } }],
      ['query', { Parameter: 'key', Key: 'in-the-address' }, { url: '/mcp?key=in-the-address' }],
      ['basic', { Username: 'user', Password: ' spaced ' }, { headers: { authorization: basic } }],
    ]) {
      await page.press('Change the sign-in');
      await page.field('Sign-in').selectOption(type);
      await submit(page, 'Save', fields);
      const { url, headers } = vendor.seen('tools/list').at(-1);
      expect({ url, headers }).toMatchObject(sent);
    }
  });

  it("sets an agent's bindings, mode, rules and keys", async () => {
    const { id } = await owner.publishAgent(await owner.connect({ slug: 'shop', url: vendor.url }));
    const page = await open(owner, `/agents/${id}`);
    await page.press('Edit shop__refund');
    await page.field('customer').selectOption('email');
    await page.getByLabel('Sensitive').check();
    await submit(page, 'Save');
    expect(await owner.list(`/agents/${id}/grants`)).toMatchObject([
      { bind: { customer: 'email' }, sensitive: true, enabled: true },
    ]);

    await page.follow('Mode and rules');
    await page.getByLabel('Custom').check();
    await page.field('Writes notes').uncheck();
    await page.press('Save the mode');
    await eventually(async () =>
      expect((await owner.get(`/agents/${id}`)).hold).toEqual([
        'route',
        'content',
        'message',
        'state',
      ]),
    );
    await page.press('Add a rule');
    await page.field('It applies to').selectOption('sum');
    const max = '9007199254740993';
    await submit(page, 'Add', {
      Tools: 'shop__*',
      Approvals: '2',
      'Add up': 'args.amount',
      'At most': max,
    });
    const rule = {
      agent: id,
      tool: 'shop__*',
      effect: 'hold',
      approvals: 2,
      limit: { sum: 'args.amount', max, perSeconds: 3600 },
    };
    await page.press('Edit');
    await submit(page, 'Save', { Name: 'Budget' });
    expect(await owner.list('/rules')).toContainEqual(
      expect.objectContaining({ ...rule, name: 'Budget' }),
    );

    await page.follow('Keys');
    await page.press('New key');
    await submit(page, 'Create');
    const key = await page.getByRole('group', { name: 'The new key' }).innerText();
    await page.sees(`Bearer ${key.trim()}`);
    expect((await owner.as(key.trim()).request('GET', '/calls')).status).toBe(200);

    await page.goto(`/agents/${id}?tab=settings`);
    await page.getByLabel('Tool search').check();
    await page.press('Save');
    await page.sees('Saved.');
    await page.follow('Agents');
    await page.press('Republish agents');
    await submit(page, 'Republish');
    expect(await owner.get(`/agents/${id}`)).toMatchObject({ toolSearch: true, version: 2 });
  });

  it('defines a role, gives it to a member, issues a token and adds a channel', async () => {
    const member = await owner.invite('member');
    const page = await open(owner, '/settings?tab=roles');
    await page.press('New role');
    await page.getByLabel('Approve, deny and settle calls').check();
    await submit(page, 'Create', { Name: 'finance' });
    await page.follow('Members');
    await page.press('Edit', page.getByRole('row', { name: member.email }));
    await page.field('Role').selectOption('finance');
    await submit(page, 'Save');
    expect((await member.get('/me')).permissions).toEqual(['calls.review']);

    await page.follow('Tokens');
    await page.press('New token');
    await submit(page, 'Create', { Name: 'Laptop' });
    const laptop = owner.as(await page.locator('.snippet pre').innerText());
    expect((await laptop.get('/me')).role).toBe('owner');
    await page.press('Revoke', page.getByRole('row', { name: 'Laptop' }));
    await submit(page, 'Revoke');
    expect((await laptop.request('GET', '/me')).status).toBe(401);

    await page.follow('Notifications');
    await page.press('Add a channel');
    await page.field('Kind').selectOption('webhook');
    await submit(page, 'Add', { Name: 'Pager', Address: `${vendor.url}/hook` });
    await page.sees('whsec_');
    await page.press('Test');
    await page.sees('The test was delivered.');
  });

  it('downloads a sealed log', async () => {
    const page = await open(owner, '/audit?tab=seal');
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.follow('Download the log'),
    ]);
    const lines = (await readFile(await download.path(), 'utf8')).trim().split('\n');
    expect(JSON.parse(lines.at(-1)).type).toBe('Checkpoint');
  });

  it('says when the server cannot be reached, and recovers', async () => {
    await owner.post('/agents', { name: 'Survivor' });
    const page = await open(owner, '/settings');
    await page.sees('Invite a member');
    await page.context().setOffline(true);
    await page.follow('Agents');
    await page.sees('No answer from Countersign');
    await page.context().setOffline(false);
    await page.sees('Survivor');
  });
});
