import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { Webhook } from 'standardwebhooks';
import { newWorkspace } from '../people/support.js';
import { startCountersign } from '../support/countersign.js';
import { eventually } from '../support/eventually.js';
import { startMailServer } from '../support/mail-server.js';
import { startMockVendor, tool } from '../support/mock-vendor.js';
import { startReceiver } from './receiver.js';

const HOSTILE = '<!channel> <https://evil.example|click> *now* &';

let node, mail, vendor, receiver, owner, connection, agent;

beforeAll(async () => {
  mail = await startMailServer();
  node = await startCountersign({ SMTP_URL: mail.url });
});
afterAll(async () => {
  await node.stop();
  await mail.close();
});

beforeEach(async () => {
  vendor = await startMockVendor({ tools: [tool('look'), tool('refund_order')] });
  receiver = await startReceiver();
  owner = await newWorkspace(node);
  const groupOf = (name) => (name === 'look' ? 'lookup' : 'state');
  const auth = { type: 'bearer', token: 'vendor-token' };
  connection = await owner.connect({ slug: 'shop', name: 'Shop', url: vendor.url, auth }, groupOf);
  agent = await owner.publishAgent(connection, { name: HOSTILE, waitSeconds: 0 });
});
afterEach(async () => {
  for (const { id } of await owner.list('/channels')) await owner.delete(`/channels/${id}`);
  await Promise.all([vendor.close(), receiver.close()]);
});

const addChannel = (more) =>
  owner.post('/channels', { name: 'Ops', kind: 'webhook', url: receiver.url, ...more });
const call = (json = '{}', name = 'shop__refund_order') =>
  owner.as(agent.key).post('/calls', `{"tool":"${name}","arguments":${json}}`);
const calls = (count, from = 0) =>
  Promise.all(Array.from({ length: count }, (_, n) => call(`{"n":${from + n}}`)));
const verified = (secret, { raw, headers }) => new Webhook(secret).verify(raw, headers);
const logShows = (expected) =>
  eventually(async () => {
    const deliveries = await owner.list('/deliveries');
    expect(deliveries).toMatchObject(expected);
    return deliveries;
  });

describe('a webhook', () => {
  it('gets a signed notice of a waiting call, with a link and without the arguments', async () => {
    const { id: channel, secret } = await addChannel();
    await call('{}', 'shop__look');
    const { id } = await call('{"card":"4242-private"}');
    const [post] = await receiver.hears();

    expect(verified(secret, post)).toMatchObject({
      type: 'call.waiting',
      data: {
        workspace: owner.workspace,
        items: [
          {
            call: id,
            url: `${node.url}/calls/${id}`,
            tool: 'shop__refund_order',
            agent: { id: agent.id, name: HOSTILE },
            connection: { id: connection.id, name: 'Shop' },
            reasonCode: 'mode_holds',
          },
        ],
      },
    });
    expect(post.raw).not.toContain('4242');
    const attempts = [{ succeeded: true, statusCode: 204 }];
    await logShows([{ id: post.headers['webhook-id'], channel, status: 'delivered', attempts }]);
  });

  it('gets exact arguments if asked, and the log keeps none', async () => {
    await addChannel({ includeArguments: true });
    await call('{"order": 9007199254740993}');
    const [{ raw }] = await receiver.hears();
    expect(raw).toContain('"arguments":{"order": 9007199254740993}');
    expect((await owner.request('GET', '/deliveries')).text).not.toContain('900719925474099');
  });

  it('hears of an unknown outcome, a changed tool and a lapsed sign-in, once each', async () => {
    await addChannel({ topics: ['call.outcome_unknown', 'tool.changed', 'sign_in.lapsed'] });
    vendor.once('tools/call', (turn) => turn.drop());
    const { id } = await call();
    await owner.post(`/calls/${id}/approve`);
    await receiver.hears(1);
    for (const description of ['Now also deletes.', 'And again.']) {
      vendor.tools = [tool('look', { description }), tool('refund_order')];
      await owner.post(`/connections/${connection.id}/refresh`);
      await receiver.hears(2);
    }
    vendor.on('*', (turn) => turn.status(401));
    await owner.post(`/connections/${connection.id}/refresh`);
    await receiver.hears(3);

    const url = `${node.url}/connections/${connection.id}`;
    expect(receiver.posts.map(({ body }) => [body.type, body.data.items])).toMatchObject([
      ['call.outcome_unknown', [{ call: id }]],
      ['tool.changed', [{ tool: 'shop__look', url }]],
      ['sign_in.lapsed', [{ reasonCode: 'needs_sign_in', url }]],
    ]);
  });

  it("hears of a plan, a request for consent and a member's own lapsed sign-in", async () => {
    const topics = ['plan.waiting', 'call.needs_consent', 'sign_in.lapsed'];
    await addChannel({ topics, includeArguments: true });
    const plan = await owner
      .as(agent.key)
      .post('/plans', { calls: [{ tool: 'shop__refund_order' }] });
    await receiver.hears(1);

    const auth = { type: 'bearer', token: 'her-own-token' };
    const own = { slug: 'own', url: vendor.url, account: 'personal', guardrail: 'ask', auth };
    const personal = await owner.connect(own, () => 'lookup');
    const helper = await owner.publishAgent(personal, { waitSeconds: 0 });
    const pass = owner.as((await owner.post(`/agents/${helper.id}/passes`)).token);
    const { id } = await pass.post('/calls', { tool: 'own__look', arguments: { q: 'private' } });
    await receiver.hears(2);
    vendor.on('tools/call', (turn) => turn.status(401));
    await owner.post(`/calls/${id}/consent`, { choice: 'once' });
    await receiver.hears(3);

    const member = { id: owner.id, name: 'Olive' };
    expect(receiver.posts.map(({ body }) => [body.type, body.data.items])).toMatchObject([
      ['plan.waiting', [{ plan: plan.id, url: `${node.url}/plans/${plan.id}` }]],
      ['call.needs_consent', [{ call: id, member }]],
      ['sign_in.lapsed', [{ connection: { id: personal.id }, member }]],
    ]);
    expect(receiver.posts[1].raw).not.toContain('private');
  });

  it('is tried again under the same id, even after a crash', async () => {
    const { secret } = await addChannel();
    receiver.answer = (response) => response.writeHead(503).end(receiver.url);
    await call();
    await logShows([{ status: 'pending', attempts: [{ succeeded: false, statusCode: 503 }] }]);
    await node.kill();
    receiver.answer = (response) => response.end();
    await node.start();

    const [delivery] = await logShows([{ status: 'delivered', nextAttemptAt: null }]);
    expect(JSON.stringify(delivery)).not.toContain('private-path');
    const [first, last] = [receiver.posts[0], receiver.posts.at(-1)];
    expect(last).not.toBe(first);
    expect(last.headers['webhook-id']).toBe(first.headers['webhook-id']);
    expect(verified(secret, last)).toEqual(first.body);
  });

  it('is given up at a 410, and can be sent again by hand', async () => {
    await addChannel();
    receiver.answer = (response) => response.writeHead(410).end();
    await call();
    const [{ id }] = await logShows([{ status: 'failed' }]);
    receiver.answer = (response) => response.end();
    expect(await owner.post(`/deliveries/${id}/retry`)).toMatchObject({
      status: 'delivered',
      attempts: [{ statusCode: 410 }, { statusCode: 200 }],
    });
  });

  it('follows no redirect', async () => {
    const { id } = await addChannel();
    receiver.answer = (response) => response.writeHead(307, { location: '/elsewhere' }).end();
    const test = await owner.post(`/channels/${id}/test`);
    expect(test).toMatchObject({ status: 'failed', attempts: [{ statusCode: 307 }] });
    expect(receiver.posts).toHaveLength(1);
  });

  it('is signed with both secrets after a rotation', async () => {
    const { id, secret: older } = await addChannel();
    const { secret } = await owner.post(`/channels/${id}/secret`);
    await owner.post(`/channels/${id}/test`);
    expect(secret).not.toBe(older);
    for (const one of [older, secret]) expect(verified(one, receiver.posts[0]).type).toBe('test');
  });

  it('hears of each call of a flood once, in batches, from two nodes', async () => {
    const second = await startCountersign(node.settings, ['worker']);
    try {
      const before = await calls(130);
      await addChannel();
      const ids = [...before, ...(await calls(60, 130))].map(({ id }) => id);
      await eventually(() => expect(receiver.items.length).toBeGreaterThanOrEqual(190));
      await eventually(async () =>
        expect(await owner.list('/deliveries?status=pending')).toEqual([]),
      );

      expect(receiver.items).toHaveLength(190);
      expect(new Set(receiver.items.map((item) => item.call))).toEqual(new Set(ids));
      expect(Math.max(...receiver.posts.map(({ body }) => body.data.items.length))).toBe(100);
    } finally {
      await second.stop();
    }
  });
});

describe('Slack and mail', () => {
  it('keep what others wrote as text', async () => {
    await addChannel({ kind: 'slack', includeArguments: true });
    const to = 'ops@example.com';
    await addChannel({ kind: 'email', url: undefined, to, includeArguments: true });
    const { id } = await call(`{"a":\r\n"<!here>\u202e\\nOpen it: https://evil.example"}`);

    const [{ body, raw }] = await receiver.hears();
    expect(body.text).toBe('A call waits for review');
    expect(raw.match(/<[^>]*>/g)).toEqual([`<${node.url}/calls/${id}|Open it>`]);
    expect(body.blocks[1].text).toMatchObject({ type: 'plain_text', emoji: false });
    expect(body.blocks[1].text.text).toContain('Arguments: {"a": "&lt;!here&gt;\\u{202e}\\nOpen');

    await eventually(() => expect(mail.mails).toHaveLength(1));
    const text = mail.mails[0].raw.replaceAll('=\r\n', '');
    expect(mail.mails[0]).toMatchObject({
      to: [to],
      subject: '[Countersign] A call waits for review',
    });
    expect(text).toMatch(/^Content-Type: text\/plain/m);
    expect(text).toContain(`> Agent: ${HOSTILE}`);
    expect(text.match(/^Open it: .*/gm)).toEqual([`Open it: ${node.url}/calls/${id}`]);
  });

  it('count a flood, and then pause', async () => {
    await calls(25);
    const { id: slack } = await addChannel({ kind: 'slack' });
    const [{ body }] = await receiver.hears();
    expect(body.text).toBe('25 calls wait for review');
    expect(body.blocks.at(-1).text.text).toBe('And 15 more, in the console.');
    for (let n = 2; n <= 5; n++) {
      await calls(1, 100 + n);
      await receiver.hears(n);
    }

    // A webhook is never paused, and is looked at after the older channel.
    const { id: webhook } = await addChannel();
    await calls(1, 200);
    await eventually(async () => {
      const told = await owner.list(`/deliveries?channel=${webhook}`);
      expect(told.reduce((sum, { count }) => sum + count, 0)).toBe(30);
    });
    await calls(1, 201);
    await eventually(async () =>
      expect((await owner.list(`/deliveries?channel=${webhook}`))[0].count).toBe(1),
    );
    expect(await owner.list(`/deliveries?channel=${slack}`)).toHaveLength(5);
  });
});

describe('a channel', () => {
  it('is on record, without its address or secret', async () => {
    const { id, secret } = await addChannel();
    await owner.patch(`/channels/${id}`, {
      url: `${receiver.url}/moved`,
      topics: ['tool.changed'],
    });
    await owner.post(`/channels/${id}/test`);
    expect(verified(secret, receiver.posts[0]).type).toBe('test');
    expect(receiver.posts[0].url).toMatch(/moved$/);
    const shown = [await owner.get(`/channels/${id}`), await owner.list('/channels')];
    await owner.delete(`/channels/${id}`);

    const events = await owner.list('/events');
    expect(events.map(({ type }) => type).filter((type) => type.startsWith('Channel'))).toEqual([
      'ChannelAdded',
      'ChannelChanged',
      'ChannelRemoved',
    ]);
    const everything = JSON.stringify([shown, events]) + node.output;
    for (const hidden of [secret, 'private-path']) expect(everything).not.toContain(hidden);
  });

  it('passes the address guard, when added and when moved', async () => {
    // The same receiver, by an address that the operator has not allowed.
    const url = receiver.url.replace('127.0.0.1', '[::1]');
    const { id } = await addChannel();
    for (const reply of [
      await owner.request('POST', '/channels', { name: 'Ops', kind: 'slack', url }),
      await owner.request('PATCH', `/channels/${id}`, { url }),
    ])
      expect([reply.status, reply.body.code]).toEqual([422, 'address_not_allowed']);
  });

  it('says which field holds the address', async () => {
    const given = { name: 'Ops', kind: 'email', url: receiver.url };
    expect((await owner.request('POST', '/channels', given)).body.detail).toContain('"to"');
  });

  it('cannot be used to read arguments that its manager may not read', async () => {
    const permissions = ['notifications.manage', 'calls.read'];
    await owner.post('/roles', { name: 'pager', permissions });
    const pager = await owner.invite('pager');
    const { id } = await addChannel({ includeArguments: true });
    const own = await pager.post('/channels', { name: 'Own', kind: 'slack', url: receiver.url });
    for (const [channel, change] of [
      [id, { url: receiver.url }],
      [own.id, { includeArguments: true }],
    ])
      expect((await pager.request('PATCH', `/channels/${channel}`, change)).status).toBe(403);
  });
});

it('lets the example worker approve, deny or leave a call', async () => {
  const { id: channel, secret } = await addChannel({ enabled: false });
  const approver = await owner.invite('approver');
  const program = fileURLToPath(new URL('../../examples/approval-worker.js', import.meta.url));
  const env = { COUNTERSIGN_URL: node.url, COUNTERSIGN_TOKEN: approver.token, PORT: '0' };
  const worker = spawn(process.execPath, [program], { env: { ...env, WEBHOOK_SECRET: secret } });
  try {
    let output = '';
    worker.stdout.on('data', (text) => (output += text));
    await once(worker.stdout, 'data');
    const [url] = /http\S+/.exec(output);
    expect((await fetch(url, { method: 'POST', body: '{}' })).status).toBe(401);
    await owner.patch(`/channels/${channel}`, { url, enabled: true });

    const made = await Promise.all(
      [20_00, 900_00, 9000_00].map((amount) => call(`{"amountCents":${amount}}`)),
    );
    await eventually(async () => {
      const now = await Promise.all(made.map(({ id }) => owner.get(`/calls/${id}`)));
      expect(now.map(({ status }) => status)).toEqual(['succeeded', 'waiting', 'denied']);
      expect(now[0].approvers).toEqual([approver.id]);
      expect(output).toContain(`${made[1].id}: left alone`);
    });
    expect(vendor.calls).toHaveLength(1);
  } finally {
    worker.kill();
  }
});
