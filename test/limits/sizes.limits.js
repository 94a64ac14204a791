import { gzipSync } from 'node:zlib';
import { callJson, metricsOf, open, responseTo } from '../overload/support.js';
import { eventually } from '../support/eventually.js';
import { stampOf, textOf } from '../support/mcp.js';
import { textResult, tool } from '../support/mock-vendor.js';
import { inParallel, MIB, times, useCappedGateway } from './support.js';

const world = useCappedGateway();
const done = (turn) => turn.result(textResult('done'));
const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
const filled = (unit, bytes) => unit.repeat(Math.floor(bytes / unit.length));
const keys = (bytes) =>
  times(Math.floor(bytes / 11), (n) => `"${n.toString(36).padStart(5)}_":0`).join();
/** JSON objects of nearly the given size, in the shapes that cost the most. */
const SHAPES = Object.entries({
  'one text': (bytes) => `{"a":"${filled('a', bytes)}"}`,
  escapes: (bytes) => `{"a":"${filled('\\"\\u20ac%41', bytes)}"}`,
  numbers: (bytes) => `{"a":[${filled('0,', bytes)}0]}`,
  'long numbers': (bytes) => `{"a":[${filled('1e1,', bytes)}0]}`,
  'empty objects': (bytes) => `{"a":[${filled('{},', bytes)}0]}`,
  keys: (bytes) => `{${keys(bytes)}}`,
});
let agent;

beforeEach(async () => {
  agent = await world.agent();
});

const statusOf = async (name, given) => stampOf(await agent.call(name, given)).status;

describe('a request', () => {
  it.each(SHAPES)('runs just under 8 MiB of %s', async (_, shape) => {
    world.vendor.on('tools/call', done);
    const given = shape(8 * MIB - 200);
    expect(await statusOf('v__note', given)).toBe('succeeded');
    expect(world.vendor.calls[0].text.includes(given)).toBe(true);
  });

  it.each(['/mcp', '/v1/calls', '/graphql', '/v1/sessions'])('is refused at %s', async (path) => {
    const post = async (write, headers) => {
      const sent = open(world.node, path, agent.credential, headers);
      const response = responseTo(sent);
      await write(sent, response);
      const { statusCode } = await response;
      sent.destroy();
      return statusCode;
    };
    const endless = async (sent, response) => {
      let isAnswered = false;
      void response.then(() => (isAnswered = true));
      while (!isAnswered) await new Promise((sentOn) => sent.write(filled(' ', MIB), sentOn));
    };
    expect(await post((sent) => sent.end(filled(' ', 8 * MIB + 1)))).toBe(413);
    expect(await post((sent) => sent.flushHeaders(), { 'content-length': 2 ** 40 })).toBe(413);
    expect(await post(endless)).toBe(413);
    expect(await post((sent) => sent.end(nested(4 * MIB)))).toBe(413);
    expect(await post((sent) => sent.end(`[${filled('0,', 8 * MIB - 9)}0]`))).toBe(400);
  });

  it('may be nested 128 deep, and no more', async () => {
    expect(await statusOf('v__note', `{"a":${nested(125)}}`)).toBe('succeeded');
    expect((await agent.call('v__note', `{"a":${nested(126)}}`)).data.code).toBe('nested_too_deep');
  });

  it.each([SHAPES[0], SHAPES[4]])(
    'is run or turned away, among 100 of 8 MiB of %s',
    async (_, shape) => {
      world.vendor.on('tools/call', done);
      const agents = await Promise.all(times(4, () => world.agent()));
      const body = Buffer.from(callJson('v__look', shape(8 * MIB - 200)));
      const post = async (n) =>
        (await responseTo(open(world.node, '/mcp', agents[n % 4].credential).end(body))).resume();
      const statuses = (await Promise.all(times(100, post))).map(({ statusCode }) => statusCode);
      expect(new Set(statuses)).toEqual(new Set([200, 429]));
      expect(world.vendor.calls).toHaveLength(statuses.filter((status) => status === 200).length);
    },
  );

  it('waits its turn among 60 of 8 MiB that are approved together', async () => {
    const text = filled('€', 2.6 * MIB);
    const ids = await inParallel(2, 60, (n) => world.hold(agent, { n, text }));
    let calls = 0;
    world.vendor.on('tools/call', (turn) => {
      calls++;
      world.vendor.turns = [];
      done(turn);
    });
    await world.owner.post('/calls/approve', { calls: ids });
    await eventually(() => expect(calls).toBe(60), { seconds: 150 });
  });
});

describe('a result', () => {
  const resultOf = (structured) => `{"content":[],"structuredContent":${structured}}`;

  it.each(SHAPES)('is passed on just under 32 MiB of %s', async (_, shape) => {
    const structured = shape(32 * MIB - 200);
    world.vendor.on('tools/call', (turn) => turn.result(resultOf(structured)));
    expect((await agent.callText('v__look')).includes(structured)).toBe(true);
  });

  const endless = (start) => async (turn) => {
    start(turn);
    while (!turn.hungUp) await new Promise((sent) => turn.response.write(filled('a', MIB), sent));
  };
  const bomb = Buffer.concat(Array(4096).fill(gzipSync(filled(' ', MIB))));
  it.each([
    ['just over', (turn) => turn.result(textResult(filled('a', 32 * MIB))), 'RESULT_BYTES'],
    ['endless', endless((turn) => turn.response.writeHead(200)), 'RESULT_BYTES'],
    ['an endless event', endless((turn) => turn.write('data: ')), 'RESULT_BYTES'],
    [
      '4 GiB in gzip',
      (turn) => turn.status(200, bomb, { 'content-encoding': 'gzip' }),
      'RESULT_BYTES',
    ],
    ['all nesting', (turn) => turn.result(resultOf(`{"a":${nested(15 * MIB)}}`)), 'NESTING'],
  ])('is refused when it is %s', async (_, script, setting) => {
    world.vendor.on('tools/call', script);
    expect(textOf(await agent.call('v__look'))).toContain(`MAX_${setting}`);
  });

  const large = filled('a', 32 * MIB - 200);
  const lengthOf = async (sent) => {
    let length = 0;
    for await (const chunk of await responseTo(sent)) length += chunk.length;
    return length;
  };

  it('is passed on among 20 of 32 MiB at once', async () => {
    const rest = Buffer.from(`"result":${JSON.stringify(textResult(large))}}`);
    world.vendor.on('tools/call', ({ id, response }) => {
      response.writeHead(200).write(`{"jsonrpc":"2.0","id":${JSON.stringify(id)},`);
      response.end(rest);
    });
    const call = () =>
      lengthOf(open(world.node, '/mcp', agent.credential).end(callJson('v__look')));
    expect(Math.min(...(await Promise.all(times(20, call))))).toBeGreaterThan(large.length);
  });

  it('is read back by 20 requests at once', async () => {
    world.vendor.on('tools/call', (turn) => turn.result(textResult(large)));
    const { id } = stampOf(await agent.call('v__look'));
    const asking = callJson('countersign__call_status', `{"callId":"${id}"}`);
    const ask = () => lengthOf(open(world.node, '/mcp', agent.credential).end(asking));
    expect(Math.max(...(await Promise.all(times(20, ask))))).toBeGreaterThan(large.length);
  });
});

describe('a listing', () => {
  let slug = 0;
  async function list(pageAt) {
    world.vendor.on('tools/list', (turn) => turn.result(pageAt(Number(turn.params?.cursor ?? 0))));
    const settings = { name: `l${++slug}`, slug: `l${slug}`, url: world.vendor.url };
    const { id, ...connection } = await world.owner.post('/connections', settings);
    const tools = await world.owner.list(`/connections/${id}/tools`);
    await world.owner.delete(`/connections/${id}`);
    return tools.length || JSON.stringify(connection);
  }
  const many = (count, more) => () => ({ tools: times(count, (n) => tool(`t${n}`, more)) });
  const pages = (count, more) => (n) => ({
    tools: [tool(`t${n}`, more)],
    nextCursor: n + 1 < count ? String(n + 1) : undefined,
  });
  const wordy = (bytes) => ({ description: filled('Gets a thing. ', bytes) });

  it.each([
    ['5,000 tools', many(5000), 5000],
    ['1,000 pages', pages(1000), 1000],
    ['just under 32 MiB', many(1000, wordy(32 * 1024 - 100)), 1000],
  ])('takes %s', async (_, pageAt, count) => {
    expect(await list(pageAt)).toBe(count);
  });

  it.each([
    ['5,001 tools', many(5001), 'MAX_TOOLS'],
    ['300,000 tools', many(300_000), 'MAX_TOOLS'],
    ['1,001 pages', pages(1001), 'MAX_LISTING_PAGES'],
    ['endless pages', pages(Infinity), 'MAX_LISTING_PAGES'],
    ['endless pages of 8 MiB', pages(Infinity, wordy(8 * MIB)), 'MAX_RESULT_BYTES'],
  ])('refuses %s', async (_, pageAt, setting) => {
    expect(await list(pageAt)).toContain(setting);
  });
});

describe('one agent', () => {
  it('may have 10,000 calls waiting, and no more', async () => {
    await inParallel(100, 10_000, (n) => world.hold(agent, { n }));
    const refused = await inParallel(100, 2000, (n) => agent.call('v__send', { more: n }));
    expect(refused.every((result) => textOf(result).includes('MAX_WAITING_CALLS'))).toBe(true);
  });

  it('may have 1,200 slow calls in flight, and is turned away past that', async () => {
    world.vendor.on('tools/call', () => undefined);
    const post = (n) => agent.post(callJson('v__note', `{"n":${n}}`));
    const slow = [];
    while (slow.length < 1200) {
      slow.push(...times(200, (n) => post(slow.length + n)));
      await eventually(() => expect(world.vendor.calls.length).toBe(slow.length));
    }
    const refused = await inParallel(100, 5000, async (n) => (await post(-n - 1)).json());
    expect(new Set(refused.map(({ error }) => error.data.code))).toEqual(new Set(['overloaded']));
    expect((await metricsOf(world.node)).calls_in_flight).toBe(1200);
    world.vendor.calls.forEach(done);
    for (const reply of await Promise.all(slow)) expect(await reply.text()).toContain('succeeded');
  });
});
