import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import WebSocket from 'ws';
import { useGateway } from '../calls/fixture.js';
import { sql } from '../support/database.js';
import { eventually } from '../support/eventually.js';
import { connectClient, GENERATIONS, stampOf, textOf } from '../support/mcp.js';
import { textResult } from '../support/mock-vendor.js';
import { callJson, metricsOf, occupy, open, responseTo, startTokenVendor } from './support.js';

const MB = 1_000_000;
const world = useGateway({
  settings: {
    MAX_REQUESTS: 60,
    MAX_WORKSPACE_REQUESTS: 40,
    MAX_AGENT_REQUESTS: 25,
    MAX_CONNECTION_CALLS: 10,
    MAX_REQUEST_BYTES_IN_FLIGHT: MB,
    MAX_RESULT_BYTES_IN_FLIGHT: 2 * MB,
    MAX_GUESSES_PER_MINUTE: 10,
    WORKER_CONCURRENCY: 4,
  },
});
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const shows = (figures) =>
  eventually(async () => expect(await metricsOf(world.node)).toMatchObject(figures));
const refusals = async (bound) =>
  (await metricsOf(world.node))[`overload_refusals_total{bound="${bound}"}`];

let greedy, modest;
let held = [];
const hold = (count, ...what) => held.push(...times(count, () => occupy(world.node, ...what)));

beforeAll(async () => {
  [greedy, modest] = [await world.agent(), await world.agent()];
  await Promise.all([greedy.tools(), modest.tools()]);
});

// Whatever a test did, every place and byte must come back.
afterEach(async () => {
  for (const request of held.splice(0)) request.destroy();
  await shows({ requests_in_flight: 0, request_bytes_in_flight: 0, result_bytes_in_flight: 0 });
});

async function expectRefusal(response, status, setting) {
  expect([response.status, response.headers.get('retry-after')]).toEqual([status, '1']);
  const body = typeof response.text === 'string' ? response.text : await response.text();
  expect(body).toContain(`(COUNTERSIGN_${setting})`);
  expect(body).toContain('"code":"overloaded"');
}

const expectRuns = async (agent, tool = 'v__look', given = {}) =>
  expect(stampOf(await agent.call(tool, given)).status).toBe('succeeded');

/** Leaves the vendor's calls unanswered, and returns the function that answers them all. */
function stallVendor() {
  const stalled = [];
  world.vendor.on('tools/call', (turn) => void stalled.push(turn));
  return () => {
    world.vendor.on('tools/call', (turn) => turn.proceed());
    for (const turn of stalled) turn.proceed();
  };
}
const vendorHas = (count) => eventually(() => expect(world.vendor.calls).toHaveLength(count));

describe('requests', () => {
  it('turns one agent away on every interface, records nothing, and serves another', async () => {
    const clients = await Promise.all(
      GENERATIONS.map((it) => connectClient(it, `${world.node.url}/mcp`, greedy.credential)),
    );
    hold(13, '/mcp', greedy.credential);
    hold(12, '/v1/calls', greedy.credential);
    await shows({ requests_in_flight: 25 });
    const before = await refusals('agent_requests');

    const expectFull = (response) => expectRefusal(response, 429, 'MAX_AGENT_REQUESTS');
    await expectFull(await greedy.post(callJson('v__note')));
    await expectFull(await greedy.rest.request('POST', '/calls', { tool: 'v__note' }));
    const graphql = await fetch(`${world.node.url}/graphql`, {
      method: 'POST',
      headers: { authorization: `Bearer ${greedy.credential}` },
      body: '{"query":"{ __typename }"}',
    });
    expect((await graphql.clone().json()).errors[0].extensions.status).toBe(429);
    await expectFull(graphql);
    for (const client of clients) {
      await expect(client.callTool({ name: 'v__note' })).rejects.toThrow('Send it again');
      await client.close();
    }

    expect(await refusals('agent_requests')).toBeGreaterThanOrEqual(before + 5);
    await expectRuns(modest);
    expect(world.vendor.calls).toHaveLength(1);
    const events = await world.owner.list('/events');
    expect(events.filter(({ type }) => type === 'CallRequested')).toHaveLength(1);
  });

  it('keeps room for other workspaces, and for probes when the node is full', async () => {
    const operator = world.owner.as(world.node.settings.OPERATOR_TOKEN);
    const made = await operator.post('/workspaces', {
      name: 'B',
      owner: { email: 'b@example.com', name: 'B' },
    });
    const { token } = await operator.as().post('/invitations/accept', {
      invitation: made.invitation,
    });
    const neighbour = operator.as(token);
    hold(25, '/mcp', greedy.credential);
    hold(15, '/mcp', modest.credential);
    await shows({ requests_in_flight: 40 });
    await expectRefusal(await modest.post(callJson('v__look')), 429, 'MAX_WORKSPACE_REQUESTS');
    expect(await neighbour.list('/agents')).toEqual([]);

    hold(20, '/v1/sessions');
    await shows({ requests_in_flight: 60 });
    await expectRefusal(await neighbour.request('GET', '/agents'), 503, 'MAX_REQUESTS');
    expect((await fetch(`${world.node.url}/readyz`)).status).toBe(200);
  });

  it('gives back the places of pipelined requests whose connection breaks', async () => {
    const answer = stallVendor();
    const post = (path, body) =>
      `POST ${path} HTTP/1.1\r\nhost: x\r\nauthorization: Bearer ${greedy.credential}\r\ncontent-type: application/json\r\ncontent-length: ${body.length}\r\n\r\n${body}`;
    const socket = connect(world.node.port, '127.0.0.1');
    socket.write(post('/mcp', callJson('v__look')) + post('/v1/calls', '{"tool":"v__look"}'));
    await vendorHas(2);
    await shows({ requests_in_flight: 2 });
    socket.destroy();
    answer();
  });
});

describe('WebSockets', () => {
  const subscription = { query: 'subscription { callChanged { id } }' };

  /** `heard` gathers the types of its messages, and `closed` is its code and reason. */
  async function openSocket(credential) {
    const url = `${world.node.url.replace('http', 'ws')}/graphql`;
    const socket = new WebSocket(url, 'graphql-transport-ws').on('error', () => undefined);
    const heard = [];
    socket.on('message', (text) => heard.push(JSON.parse(text).type));
    const closed = once(socket, 'close').then(([code, reason]) => `${code} ${reason}`);
    const say = (type, payload, id) => socket.send(JSON.stringify({ type, payload, id }));
    held.push({ destroy: () => socket.terminate() });
    await once(socket, 'open');
    if (credential) {
      say('connection_init', { authorization: `Bearer ${credential}` });
      await Promise.race([once(socket, 'message'), closed]);
    }
    return Object.assign(socket, { heard, closed, say });
  }

  async function expectRoomFor(agent, count) {
    return eventually(async () => {
      for (const old of held.splice(0)) old.destroy();
      const opened = await Promise.all(times(count, () => openSocket(agent.credential)));
      expect(opened.map(({ heard }) => heard)).toEqual(times(count, () => ['connection_ack']));
      return opened;
    });
  }

  it("counts an agent's sockets and subscriptions together, and serves its calls", async () => {
    await expectRoomFor(greedy, 25);
    const full = /^1013 This caller has 25 streams open.*COUNTERSIGN_MAX_AGENT_REQUESTS/;
    expect(await (await openSocket(greedy.credential)).closed).toMatch(full);
    expect((await openSocket(modest.credential)).heard).toEqual(['connection_ack']);
    await expectRuns(greedy);

    const [socket] = await expectRoomFor(greedy, 20);
    for (let id = 0; id < 6; id++) socket.say('subscribe', subscription, `${id}`);
    expect(await socket.closed).toMatch(full);
    await expectRoomFor(greedy, 25);
  });

  it('closes one that starts and calls off queries faster than they run', async () => {
    const socket = await openSocket(greedy.credential);
    for (let turn = 0; turn < 500; turn++) {
      socket.say('subscribe', { query: '{ calls { next } }' }, 'same');
      socket.say('complete', undefined, 'same');
    }
    expect(await socket.closed).toMatch(/^1013 /);
  });

  it('stops reading from one that does not read, and counts what waits for it', async () => {
    const socket = await openSocket(greedy.credential);
    socket.pause();
    for (let turn = 0; turn < 200; turn++) socket.say('ping', { text: 'a'.repeat(140_000) });
    await eventually(async () =>
      expect((await metricsOf(world.node)).result_bytes_in_flight).toBeGreaterThan(0),
    );
    socket.resume();
    await eventually(() => expect(socket.heard).toHaveLength(201));
  });

  it('closes one that sends too large a message', async () => {
    const socket = await openSocket();
    socket.say('ping', { text: 'a'.repeat(300_000) });
    expect(await socket.closed).toMatch(/^1009/);
  });
});

describe('bodies', () => {
  const note = (bytes) => callJson('v__note', `{"text":"${'a'.repeat(bytes)}"}`);

  it("refuses a large one past the agent's share, and still takes small ones", async () => {
    hold(1, '/mcp', greedy.credential, 0.25 * MB);
    await shows({ request_bytes_in_flight: 0.25 * MB });
    const expectFull = (response) => expectRefusal(response, 429, 'MAX_REQUEST_BYTES_IN_FLIGHT');
    await expectFull(await greedy.post(note(0.1 * MB)));
    const rest = await greedy.rest.request('POST', '/calls', { text: 'a'.repeat(8 * MB) });
    await expectFull(rest);
    expect(rest.headers.get('connection')).toBe('keep-alive');
    await expectFull(await greedy.post(callJson('v__note', `{"a":[${'{},'.repeat(9000)}0]}`)));
    const chunked = open(world.node, '/mcp', greedy.credential);
    chunked.write(note(0.1 * MB));
    expect((await responseTo(chunked.end())).statusCode).toBe(429);
    held.push(chunked);

    await expectRuns(greedy);
    await expectRuns(modest, 'v__note', { text: 'a'.repeat(0.1 * MB) });
  });

  it('takes one that is over the whole budget when it is alone', () =>
    expectRuns(greedy, 'v__note', { text: 'a'.repeat(2 * MB) }));

  it('counts the body of a write that runs on after its caller has gone', async () => {
    const stalled = world.stall();
    const sent = open(world.node, '/v1/calls', greedy.credential);
    sent.end(JSON.stringify({ tool: 'v__note', arguments: { text: 'b'.repeat(0.25 * MB) } }));
    const turn = await stalled;
    sent.destroy();
    const id = turn.params._meta['countersign/idempotencyKey'];
    await eventually(async () => expect(await world.eventsOf(id)).toContain('CallerLeft'));
    expect((await greedy.post(note(0.1 * MB))).status).toBe(429);
    turn.result(textResult('done'));
  });
});

describe('results', () => {
  const large = 'r'.repeat(1.5 * MB);

  it.each([
    ['JSON', (turn) => turn.result(textResult(large))],
    ['a stream', (turn) => turn.stream().result(textResult(large))],
    [
      'gzip, on a connection that then closes',
      (turn) =>
        turn.status(200, gzipSync(turn.reply(textResult(large))), {
          'content-encoding': 'gzip',
          connection: 'close',
        }),
    ],
  ])('delivers many more than fit at once, sent as %s', async (_, script) => {
    world.vendor.on('tools/call', script);
    const results = await Promise.all(times(4, () => greedy.call('v__look')));
    expect(results.map((result) => textOf(result) === large)).toEqual(times(4, () => true));
  });

  it('refuses an agent that leaves its replies unread', async () => {
    world.vendor.once('tools/call', (turn) => turn.result(textResult('r'.repeat(12 * MB))));
    const sent = open(world.node, '/mcp', greedy.credential);
    held.push(sent);
    const unread = await responseTo(sent.end(callJson('v__look')));
    await expectRefusal(await greedy.post(callJson('v__look')), 429, 'MAX_RESULT_BYTES_IN_FLIGHT');
    await expectRuns(modest);
    expect((await text(unread)).length).toBeGreaterThan(12 * MB);
  });
});

describe('a slow vendor', () => {
  let other, elsewhere;
  const approve = async (agent, n, tool) => {
    const id = await world.hold(agent, { n }, tool);
    await world.owner.post(`/calls/${id}/approve`);
    return id;
  };

  beforeAll(async () => {
    other = await world.connect({ slug: 'w' });
    elsewhere = await world.agent({}, {}, other);
  });

  it('gets a bounded number of calls, shared between agents, and approved ones wait', async () => {
    const answer = stallVendor();
    const calls = times(8, () => expectRuns(greedy));
    await vendorHas(8);
    await expectRefusal(await greedy.post(callJson('v__note')), 429, 'MAX_CONNECTION_CALLS');
    calls.push(expectRuns(modest), expectRuns(modest));
    await vendorHas(10);
    const rest = await modest.rest.request('POST', '/calls', { tool: 'v__note' });
    await expectRefusal(rest, 503, 'MAX_CONNECTION_CALLS');

    const waiting = await approve(modest, 0);
    world.vendor.once('tools/call', (turn) => turn.proceed());
    await world.reaches(await approve(elsewhere, 0, 'w__send'), 'succeeded');
    await world.reaches(waiting, 'approved');
    answer();
    await Promise.all([...calls, world.reaches(waiting, 'succeeded')]);
    expect(world.vendor.calls).toHaveLength(12);
  });

  it("takes half of the worker's places at most", async () => {
    const answer = stallVendor();
    const ids = await Promise.all(times(7, (n) => approve(greedy, n)));
    await vendorHas(2);
    world.vendor.once('tools/call', (turn) => {
      expect(turn.params.arguments).toEqual({ n: 'other' });
      turn.proceed();
    });
    await world.reaches(await approve(elsewhere, 'other', 'w__send'), 'succeeded');
    answer();
    await Promise.all(ids.map((id) => world.reaches(id, 'succeeded')));
    expect(world.vendor.calls).toHaveLength(8);
  });

  it("cannot take all the vault's locks with its token endpoint", async () => {
    const stuck = [];
    let onToken = (grant) => stuck.push(grant);
    const slow = await startTokenVendor((grant) => onToken(grant));
    const quick = await startTokenVendor((grant) => grant());
    const auth = { type: 'oauth', grant: 'client_credentials', clientId: 'a', clientSecret: 'b' };
    const connectTo = async ({ url }, slug) =>
      (await world.owner.post('/connections', { name: slug, slug, url, auth })).status;
    const connecting = times(17, (n) => connectTo(slow, `slow${n}`));
    await shows({ requests_in_flight: 17 });
    await eventually(() => expect(stuck.length).toBeGreaterThanOrEqual(6));
    expect(await connectTo(quick, 'quick')).toBe('connected');
    expect(stuck).toHaveLength(6);
    onToken = (grant) => grant();
    stuck.forEach(onToken);
    expect(await Promise.all(connecting)).toEqual(times(17, () => 'connected'));
    await Promise.all([slow.close(), quick.close()]);
  });
});

describe('with the database away', () => {
  const admin = (text) => sql(process.env.TEST_POSTGRES_URL, text);
  const name = () => new URL(world.node.settings.DATABASE_URL).pathname.slice(1);

  it('still answers guesses, and slows them, and then regains it with no restart', async () => {
    const waiting = await world.hold(modest, { after: 'the outage' });
    await admin(`alter database ${name()} allow_connections false`);
    await admin(
      `select pg_terminate_backend(pid) from pg_stat_activity where datname = '${name()}'`,
    );
    try {
      expect((await modest.post(callJson('v__note'))).status).toBe(503);
      const refusal = { status: 503, body: { code: 'log_unavailable' } };
      const agent = world.owner.as(modest.credential);
      expect(await agent.request('POST', '/calls', { tool: 'v__note' })).toMatchObject(refusal);
      expect(await world.owner.request('GET', '/calls')).toMatchObject(refusal);
      const like = (prefix) => prefix + modest.credential.slice(3, -4) + 'gggg';
      const anyone = world.owner.as();
      const guesses = [
        ...['csk', 'csp'].map((it) => () => world.as(like(it)).post(callJson('v__look'))),
        () => world.owner.as(like('cst')).request('GET', '/agents'),
        () => world.owner.as('o'.repeat(48)).request('GET', '/workspaces'),
        () =>
          anyone.request('GET', '/me', undefined, { cookie: `countersign_session=${like('css')}` }),
        () => anyone.request('POST', '/sessions', { token: like('cst') }),
        () => anyone.request('POST', '/sessions/link', { secret: like('csi') }),
        () => anyone.request('POST', '/invitations/accept', { invitation: like('csi') }),
      ];
      const replies = await Promise.all([...guesses, ...guesses].map((guess) => guess()));
      expect(replies.map(({ status }) => status)).toEqual(times(16, () => 401));
    } finally {
      await admin(`alter database ${name()} allow_connections true`);
    }
    expect(await refusals('guesses')).toBeGreaterThanOrEqual(5);

    await eventually(() => expectRuns(modest));
    await eventually(() => world.owner.post(`/calls/${waiting}/approve`));
    await world.reaches(waiting, 'succeeded');
    expect(world.vendor.calls.map(({ params }) => params.name)).toEqual(['look', 'send']);
  });
});
