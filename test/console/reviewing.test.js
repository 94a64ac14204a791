import { startCountersign } from '../support/countersign.js';
import { eventually } from '../support/eventually.js';
import { startMailServer } from '../support/mail-server.js';
import { startMockVendor, textResult, tool } from '../support/mock-vendor.js';
import { PHONE } from './browser.js';
import { inBrowser, useBrowser } from './suite.js';

inBrowser('reviewing calls', () => {
  const open = useBrowser();
  let node, owner, approver, vendor, mail, shop, agent;
  beforeAll(async () => {
    [mail, vendor] = await Promise.all([
      startMailServer(),
      startMockVendor({
        tools: [tool('get_order'), tool('refund', { description: 'Pays it back.' })],
      }),
    ]);
    node = await startCountersign({ SMTP_URL: mail.url });
    ({ owner } = node);
    approver = await owner.invite('approver');
    shop = await owner.connect({ slug: 'shop', url: vendor.url }, (name) =>
      name === 'refund' ? 'state' : 'lookup',
    );
    agent = await owner.publishAgent(shop, { waitSeconds: 0 });
  });
  afterEach(async () => {
    for (const { id } of await owner.list('/calls?status=waiting'))
      await owner.post(`/calls/${id}/cancel`);
    vendor.reset();
  });
  afterAll(() => Promise.all([node?.stop(), vendor?.close(), mail?.close()]));

  const refund = async (given) =>
    (await owner.as(agent.key).post('/calls', { tool: 'shop__refund', arguments: given })).id;
  const statusOf = async (id) => (await owner.get(`/calls/${id}`)).status;
  const becomes = (id, status) => eventually(async () => expect(await statusOf(id)).toBe(status));
  const ready = (page) => page.getByRole('button', { name: 'Approve', disabled: false }).waitFor();

  it('shows a call as it arrives, and approves it on a phone', async () => {
    const page = await open(approver, '/', { viewport: PHONE, hasTouch: true, isMobile: true });
    await page.sees('Nothing is waiting');
    const id = await refund({ order: 'by-phone' });
    await page.getByRole('link', { name: 'shop__refund' }).tap();
    for (const text of ['by-phone', 'Closes or deletes', 'Pays it back.']) await page.sees(text);
    const approve = page.getByRole('button', { name: 'Approve' });
    const { x, width, height } = await approve.boundingBox();
    expect([x >= 0, x + width <= PHONE.width, height >= 44]).toEqual([true, true, true]);
    await approve.tap();
    await becomes(id, 'succeeded');
    expect(vendor.calls).toHaveLength(1);
  });

  it('decides by keyboard, and never a call that has only just appeared', async () => {
    const ids = [];
    for (const order of ['first', 'second', 'third']) ids.push(await refund({ order }));
    const page = await open(approver, '/');
    await ready(page);
    // A second press, at the very moment that the next call is on the screen.
    await page.evaluate(() => {
      new MutationObserver((_, observer) => {
        if (document.querySelector('.string')?.textContent !== 'second') return;
        observer.disconnect();
        document.querySelector('[aria-keyshortcuts=a]').click();
      }).observe(document.body, { childList: true, subtree: true });
    });
    await page.keyboard.press('a');
    await page.sees(/^second$/);
    await page.keyboard.press('j');
    await page.sees(/^third$/);
    await ready(page);
    await page.keyboard.press('n');
    await page.keyboard.type('a bad idea');
    await page.keyboard.press('Escape');
    await page.keyboard.press('d');
    await becomes(ids[2], 'denied');
    await becomes(ids[0], 'succeeded');
    expect(await statusOf(ids[1])).toBe('waiting');
    expect((await owner.get(`/calls/${ids[2]}`)).notes).toMatchObject([{ text: 'a bad idea' }]);
  });

  it('turns the page on the approve key until all the arguments have been in view', async () => {
    const id = await refund({ text: 'line\n'.repeat(60), last: 'the small print' });
    const page = await open(approver, '/');
    await ready(page);
    await page.keyboard.press('a');
    expect(await page.locator('.chosen').evaluate(({ scrollTop }) => scrollTop)).toBeGreaterThan(0);
    expect(await statusOf(id)).toBe('waiting');
    await eventually(async () => {
      await page.keyboard.press('a');
      expect(await statusOf(id)).not.toBe('waiting');
    });
  });

  it('approves in bulk the calls whose arguments it showed, and no other', async () => {
    const ids = await Promise.all(['one', 'two', 'three'].map((order) => refund({ order })));
    const page = await open(approver, '/');
    await page.route(`**/v1/calls/${ids[2]}`, (route) => route.abort());
    await page.getByLabel('Select the oldest').check();
    await page.press('Review 3 calls');
    const late = await refund({ order: 'late' });
    for (const order of [/^one$/, /^two$/]) await page.sees(order, page.dialog());
    await page.press('Approve 2 calls');
    await Promise.all([becomes(ids[0], 'succeeded'), becomes(ids[1], 'succeeded')]);
    expect([await statusOf(ids[2]), await statusOf(late)]).toEqual(['waiting', 'waiting']);
  });

  it('names an agent that was made after the queue was opened', async () => {
    await refund({ order: 'earlier' });
    const page = await open(approver, '/');
    await page.sees(/^Agent$/);
    const { key } = await owner.publishAgent(shop, { name: 'Latecomer', waitSeconds: 0 });
    await owner.as(key).post('/calls', { tool: 'shop__refund', arguments: {} });
    await page.sees('Latecomer');
    expect(await page.getByText('A removed agent').count()).toBe(0);
  });

  it('keeps a call on the screen when someone else decides it', async () => {
    const [id] = [await refund({ order: 'contested' }), await refund({ order: 'next' })];
    const page = await open(approver, '/');
    await page.sees('contested');
    await owner.post(`/calls/${id}/deny`);
    await page.sees('A reviewer denied the call.');
    expect(await page.getByRole('button', { name: 'Approve' }).count()).toBe(0);
  });

  it('shows every digit, every key and every invisible character', async () => {
    const given =
      '{"id":9007199254740993,"rate":1.10,"__proto__":{"hidden":1},"isLosslessNumber":true,"to":"a\\u202eb\\u200b\\udb40\\udc41"}';
    const { id } = await owner
      .as(agent.key)
      .post('/calls', `{"tool":"shop__refund","arguments":${given}}`);
    const page = await open(owner, `/calls/${id}`);
    const shown = async () =>
      (await page.locator('.json').first().innerText()).replace(/[\s"{}:,]+/g, ' ').trim();
    const expected =
      'id 9007199254740993 rate 1.10 __proto__ hidden 1 isLosslessNumber true to aU+202EbU+200B U+E0041';
    expect(await shown()).toBe(expected);
    await page.press('Approve');
    await page.sees('Succeeded');
    await page.press('Show as JSON');
    expect(await shown()).toBe(expected);
    expect(vendor.calls[0].text).toContain(given);
  });

  it('counts a waiting plan, takes it back once approved, and shows what became of a call', async () => {
    const step = (order) => ({ tool: 'shop__refund', arguments: { order } });
    const plan = await owner.as(agent.key).post('/plans', { calls: [step('made'), step('left')] });
    const page = await open(owner, `/plans/${plan.id}`);
    await page.getByRole('link', { name: /^Operations\s*1$/ }).waitFor();
    await page.press('Approve the plan');
    await page.sees('Take back the plan');
    await becomes(await refund({ order: 'made' }), 'succeeded');
    await page.press('Take back the plan');
    await page.sees('Took back the plan.');
    expect(await statusOf(await refund({ order: 'left' }))).toBe('waiting');
    await page.follow('Audit');
    await page.getByRole('link', { name: /drew on a plan.*outcome: succeeded/ }).waitFor();
  });

  it('offers an auditor no decision', async () => {
    const id = await refund({ order: 'audited' });
    const page = await open(await owner.invite('auditor'), `/calls/${id}`);
    await page.sees('audited');
    expect(await page.getByRole('main').getByRole('button').allInnerTexts()).toEqual([
      'Show as JSON',
    ]);
  });

  it('tells a reviewer that a call made for them needs someone else', async () => {
    const page = await open(owner, `/agents/${agent.id}?tab=try`);
    await page.field('Tool').selectOption('shop__refund');
    await page.getByLabel('Make it for me').check();
    await page.press('Make the call');
    await page.sees('another reviewer has to approve it');
    expect(await page.getByRole('button', { name: 'Approve' }).count()).toBe(0);
  });

  it('settles an unknown outcome, and stops and resumes all calls', async () => {
    vendor.once('tools/call', (turn) => turn.drop());
    const id = await refund({ order: 'lost' });
    await owner.post(`/calls/${id}/approve`);
    const page = await open(owner, '/?tab=unknown');
    await page.press('It failed');
    await becomes(id, 'failed');

    await page.press('Stop all calls');
    await page.field('Reason').fill('Looking into it');
    await page.press('Stop now');
    await page.sees('All calls are stopped.');
    expect(await statusOf(await refund({ order: 'stopped' }))).toBe('refused');
    await page.press('Lift the stop');
    await page.press('Lift');
    await page.sees('Stop all calls');
    expect(await statusOf(await refund({ order: 'resumed' }))).toBe('waiting');
  });

  it("takes a member's consent, remembers it and forgets it", async () => {
    const member = await owner.invite('member');
    const page = await open(member, '/mine?tab=connections');
    await page.getByRole('switch').click();
    await page.sees('Saved.');
    const pass = owner.as((await member.post(`/agents/${agent.id}/passes`)).token);
    const { id } = await pass.post('/calls', { tool: 'shop__get_order', arguments: {} });
    await page.follow('Requests');
    await page.press('Always allow');
    await becomes(id, 'succeeded');
    await page.goto('/mine?tab=connections');
    await page.sees('Lookups always allowed');
    await page.press('Forget my choices');
    await page.press('Forget my choices', page.dialog());
    await eventually(async () =>
      expect((await member.get(`/connections/${shop.id}/me`)).allowsLookups).toBe(false),
    );
  });

  it("takes a visitor's code with no session", async () => {
    const careful = await owner.publishAgent(
      shop,
      { waitSeconds: 0 },
      { tools: ['get_order'], sensitive: true, enabled: true },
    );
    const { token } = await owner.post(`/agents/${careful.id}/passes`, {
      visitor: { id: 'v1', email: 'visitor@example.com' },
    });
    const { id } = await owner.as(token).post('/calls', { tool: 'shop__get_order', arguments: {} });
    const [code] = await eventually(() => /\d{6}/.exec(mail.mails[0].subject));
    const page = await open(owner.as(), `/code#call=${id}&pass=${token}`);
    await page.field('Code').fill(code === '000000' ? '000001' : '000000');
    await page.press('Confirm');
    await page.sees('That is not the code.');
    await page.field('Code').fill(`${code.slice(0, 3)} ${code.slice(3)}`);
    await page.press('Confirm');
    await page.sees('Nothing more is needed');
    await becomes(id, 'succeeded');
  });

  it('shows markup as text in every field that a vendor or a model controls', async () => {
    const markup = (field) => `<img src=x class=${field}>`;
    const described = (description) =>
      tool(markup('name'), {
        title: markup('title'),
        description,
        inputSchema: {
          type: 'object',
          properties: { [markup('property')]: { description: markup('schema') } },
        },
        annotations: { title: markup('annotation') },
      });
    vendor.tools.push(described(markup('before')), { name: markup('malformed') });
    const odd = await owner.connect({ slug: 'odd', url: vendor.url });
    const { id: agentId, key } = await owner.publishAgent(odd, { waitSeconds: 0 });
    vendor.tools[2] = described(`${markup('description')} [link](javascript:void(0))`);
    await owner.post(`/connections/${odd.id}/refresh`);
    const { agentName } = (await owner.list(`/connections/${odd.id}/tools`)).find(
      ({ state }) => state === 'changed',
    );
    const visitor = { id: markup('id'), name: markup('visitor'), company: markup('company') };
    const pass = owner.as((await owner.post(`/agents/${agentId}/passes`, { visitor })).token);
    const step = { tool: agentName, arguments: { [markup('key')]: [markup('value')] } };
    const [waiting, answered] = [
      await pass.post('/calls', step),
      await owner.as(key).post('/calls', step),
    ];
    const plan = await pass.post('/plans', { title: markup('plan'), calls: [step] });
    vendor.once('tools/call', (turn) =>
      turn.result({ resultType: 'complete', ...textResult(markup('result')) }),
    );
    await owner.post(`/calls/${answered.id}/approve`, { note: markup('note') });
    await becomes(answered.id, 'succeeded');

    const page = await open(owner);
    const showsAsText = async (...fields) => {
      for (const field of fields) await page.sees(markup(field));
      expect(await page.locator('main img, main [href^=javascript]').count()).toBe(0);
    };
    await page.goto(`/connections/${odd.id}`);
    await page.press('Not granted to any agent');
    await showsAsText('name', 'description', 'malformed');
    await page.getByRole('button', { name: markup('name') }).click();
    await page.getByText('Schemas and annotations').click();
    await showsAsText('title', 'property', 'schema', 'annotation');
    await page.goto(`/agents/${agentId}`);
    await page.press(`Edit ${agentName}`);
    await showsAsText('property');
    await page.goto(`/?call=${waiting.id}`);
    await showsAsText('id', 'visitor', 'company', 'key', 'value');
    await page.goto(`/calls/${answered.id}`);
    await showsAsText('result', 'note', 'name');
    await page.goto(`/plans/${plan.id}`);
    await showsAsText('plan', 'key', 'value');
    await page.goto('/audit');
    await showsAsText('name', 'visitor');
  });
});
