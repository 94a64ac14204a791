import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { inspect } from 'node:util';
import { eventually } from '../../support/eventually.js';
import { textResult, tool } from '../../support/mock-vendor.js';
import { connect, connectMock, mockVendor, textOf } from './rig.js';

const GENERATIONS = ['stateless', 'sessions', 'plain'];

async function answeredWith(result, options) {
  const { vendor, call } = await connectMock(options);
  vendor.on('tools/call', (turn) => turn.result(result));
  return call();
}

describe('what is sent', () => {
  it.each(GENERATIONS)('F25 has the exact arguments and the call id (%s)', async (generation) => {
    const { vendor, call } = await connectMock({ generation });
    const argumentsJson = '{"n": 9007199254740993,\n"x":1.10,"e":1e400,"s":"\\u0000\\ud83d"}';
    await call({ id: 'call_1', tool: 'a/b "c"', argumentsJson });
    const [{ text, params }] = vendor.calls;
    expect(text).toContain(`"arguments":${argumentsJson}`);
    expect(params.name).toBe('a/b "c"');
    expect(params._meta['countersign/idempotencyKey']).toBe('call_1');
  });

  it('repeats the name and marked arguments in headers', async () => {
    const { vendor, call } = await connectMock();
    const marked = (type, name) => ({ type, 'x-mcp-header': name });
    const properties = {
      a: marked('string', 'Plain'),
      b: marked('string', 'Line'),
      c: marked('string', 'Sentinel'),
      d: marked('integer', 'Count'),
      e: { type: 'object', properties: { f: marked('boolean', 'Flag') } },
      g: marked('string', 'Null'),
      h: marked('string', 'Absent'),
    };
    await call({
      tool: '世界',
      inputSchema: { type: 'object', properties },
      argumentsJson:
        '{"\\u0061":"us west","b":"line1\\nline2","c":"=?base64?literal?=","d":42.0,"e":{"f":false},"g":null}',
    });
    const sent = Object.entries(vendor.calls[0].headers).filter(([name]) =>
      name.startsWith('mcp-'),
    );
    expect(Object.fromEntries(sent)).toEqual({
      'mcp-protocol-version': '2026-07-28',
      'mcp-method': 'tools/call',
      'mcp-name': '=?base64?5LiW55WM?=',
      'mcp-param-plain': 'us west',
      'mcp-param-line': '=?base64?bGluZTEKbGluZTI=?=',
      'mcp-param-sentinel': '=?base64?PT9iYXNlNjQ/bGl0ZXJhbD89?=',
      'mcp-param-count': '42',
      'mcp-param-flag': 'false',
    });
  });
});

describe('a result', () => {
  it.each([
    { content: 'Refunded.' },
    { content: ['Refunded.'] },
    { content: [{ text: 'Refunded.' }] },
    { content: [{ type: 'text', text: { refunded: true } }] },
    { content: [{ type: 'image', data: 'AA==' }] },
    { content: [{ type: 'resource', resource: { uri: 'a:b' } }] },
    { content: [], isError: 'true' },
  ])('that is malformed, as %j, is no success', async (result) => {
    const { vendor, call } = await connectMock();
    vendor.on('tools/call', (turn) => turn.result(result));
    expect(await call()).toMatchObject({ kind: 'unknown', code: 'vendor_protocol' });
    expect(await call({ repeatable: true })).toMatchObject({ kind: 'failed' });
  });

  it('may write null for no content and no error', async () => {
    const { vendor, call } = await connectMock();
    vendor.on('tools/call', (turn) => turn.result({ content: null, isError: null }));
    expect(await call()).toMatchObject({ resultJson: '{"content":[]}', isError: false });
  });

  it.each([
    ['F24', '{"content":[],"structuredContent":{"n":1}}'],
    ['F24', '{"structuredContent":[1],"extra":{"__proto__":null}}'],
    ['F25', '{"content":[],"structuredContent":{"n":9007199254740993,"x":1.10,"e":-1E400}}'],
    ['F34', '{"content":[{"type":"text","text":"\\u0000\\ud83d\\/"}]}'],
  ])('%s passes on unchanged: %s', async (_, resultJson) => {
    expect(await answeredWith(resultJson)).toEqual({
      kind: 'answered',
      resultJson,
      isError: false,
    });
  });

  it.each([
    ['{"resultType":"complete",\r\n"content":[\n]}', '{"content":[ ]}'],
    ['{"_meta":{"io.modelcontextprotocol/serverInfo":{"name":"v"}}}', '{}'],
    [
      '{"\\u005fmeta":{"countersign\\/call":1,"n":9007199254740993}}',
      '{"_meta":{"n":9007199254740993}}',
    ],
    ['{"_meta":{"countersign/call":1},"_meta":{"a":1}}', '{"_meta":{"a":1}}'],
    ['{"_meta":null,"isError":true,"isError":false}', '{"isError":false}'],
  ])('%s becomes %s', async (given, resultJson) => {
    expect(await answeredWith(given)).toEqual({ kind: 'answered', resultJson, isError: false });
  });

  it('keeps isError', async () => {
    const resultJson = '{"content":[],"isError":true}';
    expect(await answeredWith(resultJson)).toEqual({ kind: 'answered', resultJson, isError: true });
  });

  it.each(['null', '[]', '"done"', '{"resultType":"task"}', '{"a":'])(
    'of %s leaves the outcome unknown',
    async (result) => {
      expect(await answeredWith(result)).toMatchObject({
        kind: 'unknown',
        code: 'vendor_protocol',
      });
    },
  );

  it('is read under an id given back as a string, after a byte order mark', async () => {
    const { vendor, call } = await connectMock();
    vendor.on('tools/call', (turn) =>
      turn.status(200, `\ufeff{"id":"${turn.id}","error":null,"result":{"content":[]}}`),
    );
    expect(await call()).toMatchObject({ resultJson: '{"content":[]}' });
  });
});

describe('F26 a call that may have run', () => {
  const faults = [
    ['drops the connection', (turn) => turn.drop()],
    ['drops a stream', (turn) => turn.progress(1).then(() => turn.drop())],
    ['ends a stream early', (turn) => turn.stream().response.end()],
    ['answers 502', (turn) => turn.status(502, 'Bad gateway')],
    ['answers 503', (turn) => turn.status(503)],
    ['answers 504', (turn) => turn.status(504)],
  ];

  it.each([
    ...faults,
    ['answers 500', (turn) => turn.error(-32603, 'Oops', { status: 500, id: null })],
    ['answers 408', (turn) => turn.status(408)],
    ['answers 202', (turn) => turn.status(202)],
    ['answers with a page', (turn) => turn.status(200, '<html>')],
    ['stalls', () => {}, { vendorIdleSeconds: 2 }],
  ])('is sent once and unknown when the vendor %s', async (...[, fault, limits]) => {
    for (const generation of ['stateless', 'sessions']) {
      const { vendor, call } = await connectMock({ generation, ...limits });
      vendor.on('tools/call', fault);
      expect(await call()).toMatchObject({ kind: 'unknown' });
      expect(vendor.calls).toHaveLength(1);
    }
  });

  it.each(faults)('is sent once more as a lookup when the vendor %s', async (_, fault) => {
    const { vendor, call } = await connectMock();
    vendor.once('tools/call', fault);
    expect(await call({ repeatable: true })).toMatchObject({ kind: 'answered' });
    vendor.on('tools/call', fault);
    expect(await call({ repeatable: true })).toMatchObject({ kind: 'failed' });
    expect(vendor.calls).toHaveLength(4);
  });

  it('is not sent again when a reused socket closes under it', async () => {
    const { vendor, call } = await connectMock();
    await call();
    vendor.once('tools/call', (turn) => turn.request.socket.resetAndDestroy());
    expect(await call()).toMatchObject({ kind: 'unknown' });
    expect(vendor.calls).toHaveLength(2);
  });

  it('avoids a socket that the vendor closed while it was idle', async () => {
    const { vendor, call } = await connectMock();
    await call();
    await vendor.close();
    await vendor.start();
    // A whole turn of the event loop, in which the close is seen.
    await setImmediate().then(() => setImmediate());
    expect(await call()).toMatchObject({ kind: 'answered' });
  });
});

it.each([
  ['an error', (turn) => turn.error(-32602, 'No such order'), /error -32602: No such order/],
  ['an error under 500', (turn) => turn.error(-32603, 'Oops', { status: 500 }), /Oops/],
  ['400', (turn) => turn.status(400), /HTTP 400/],
  ['401', (turn) => turn.status(401), /sign-in/],
  ['403', (turn) => turn.status(403), /HTTP 403/],
  ['429', (turn) => turn.status(429), /try again later/],
])('a call that meets %s has failed, and is sent once', async (_, script, message) => {
  const { vendor, call } = await connectMock();
  vendor.on('tools/call', script);
  expect(await call()).toMatchObject({ kind: 'failed', message: expect.stringMatching(message) });
  expect(vendor.calls).toHaveLength(1);
});

describe('F27 the address and credential', () => {
  const key = 'k3y/With+odd=chars';
  const token = 'sk_live_51Hx9QaZ';
  const path = `/u/9f8e7d6c5b4a/mcp?api_key=${encodeURIComponent(key)}`;
  const options = { path, auth: { type: 'bearer', token } };
  const leak = /127\.0\.0\.1|9f8e7d6c5b4a|k3y|sk_live/;
  const echo = ({ headers, url }) => `http://${headers.host}${url} ${key} ${headers.authorization}`;
  const hidden = '[hidden] [hidden] Bearer [hidden]';

  it('are not in the error of a refused connection, which did not run the call', async () => {
    const { vendor, call, list } = await connectMock(options);
    await list();
    await vendor.close();
    await expect(list()).rejects.toMatchObject({ code: 'vendor_unreachable' });
    const outcome = await call();
    expect(outcome).toMatchObject({ kind: 'failed', code: 'vendor_unreachable' });
    expect(outcome.message).not.toMatch(leak);
  });

  it.each([
    ['a 500 page', (turn) => turn.status(500, `<h1>${echo(turn)}</h1>`)],
    ['an error', (turn) => turn.error(-32000, echo(turn), { data: echo(turn) })],
    ['a long error', (turn) => turn.error(-32000, echo(turn).repeat(500))],
    ['a redirect', (turn) => turn.status(302, '', { location: turn.url })],
  ])('are nowhere in what %s becomes', async (_, script) => {
    const { vendor, call, list } = await connectMock(options);
    vendor.on('tools/call', script).on('tools/list', script);
    for (const failure of [await call(), await list().catch((error) => error)]) {
      expect(failure.code).toBe('vendor_error');
      expect(failure.message.length).toBeLessThan(2100);
      expect(inspect(failure, { depth: 9 })).not.toMatch(leak);
    }
  });

  it('are hidden in a result, its progress and a listing', async () => {
    const { vendor, call, list } = await connectMock(options);
    vendor.on('tools/call', async (turn) => {
      await turn.progress(1, { message: echo(turn) });
      turn.result({ ...textResult(echo(turn)), _meta: { by: btoa(`user:${token}`) } });
    });
    vendor.on('tools/list', (turn) =>
      turn.result({ tools: [tool('a', { description: echo(turn) }), tool(`get_${token}`)] }),
    );
    const updates = [];
    const outcome = await call({ onProgress: (update) => updates.push(update) });
    expect(JSON.parse(outcome.resultJson)).toEqual({
      ...textResult(hidden),
      _meta: { by: '[hidden]' },
    });
    expect(updates).toEqual([{ progress: 1, message: hidden }]);
    const listing = await list();
    expect(listing.tools[0].definition.description).toBe(hidden);
    expect(listing.setAside).toMatchObject([{ name: 'get_[hidden]' }]);
    expect(inspect(listing, { depth: 9 })).not.toMatch(leak);
  });
});

describe('F28 cancelling', () => {
  it.each(GENERATIONS)(
    'reaches the vendor, and leaves a write unknown (%s)',
    async (generation) => {
      const { vendor, fly } = await connectMock({ generation });
      vendor.on('tools/call', () => {});
      const flight = fly();
      const other = fly({ repeatable: true });
      await eventually(() => expect(vendor.calls).toHaveLength(2));
      flight.cancel();
      expect(await flight.outcome).toMatchObject({ kind: 'unknown', code: 'cancelled' });
      other.cancel();
      expect(await other.outcome).toMatchObject({ kind: 'failed', code: 'cancelled' });

      const told =
        generation === 'stateless' ? [] : vendor.calls.map(({ id, session }) => [id, session]);
      await eventually(() => {
        const notes = vendor.seen('notifications/cancelled');
        expect(new Map(notes.map((note) => [note.params.requestId, note.session]))).toEqual(
          new Map(told),
        );
        expect(vendor.calls.map(({ hungUp }) => hungUp)).toEqual([true, true]);
      });
    },
  );

  it('before anything is sent means that nothing is', async () => {
    const { vendor, fly, call } = await connectMock({ generation: 'sessions' });
    for (const round of [1, 2]) {
      const flight = fly();
      flight.cancel();
      expect(await flight.outcome).toMatchObject({ kind: 'failed', code: 'cancelled' });
      await call();
      expect(vendor.calls).toHaveLength(round);
    }
  });
});

describe('F29 progress', () => {
  it.each(GENERATIONS)('reaches only its own call, as it comes (%s)', async (generation) => {
    const { vendor, call } = await connectMock({ generation });
    const heard = { ada: [], bob: [] };
    vendor.on('tools/call', async (turn) => {
      const { name } = turn.params.arguments;
      await turn.progress(9, { progressToken: 'foreign' });
      await turn.progress(1, { total: 2, message: name });
      await eventually(() => expect(heard[name]).toHaveLength(1));
      await turn.send({ id: turn.id, result: {} });
      await turn.progress(2);
    });
    await Promise.all(
      ['ada', 'bob'].map((name) =>
        call({ args: { name }, onProgress: (p) => heard[name].push(p) }),
      ),
    );
    await eventually(() => expect(vendor.calls.every(({ hungUp }) => hungUp)).toBe(true));
    expect(heard).toEqual({
      ada: [{ progress: 1, total: 2, message: 'ada' }],
      bob: [{ progress: 1, total: 2, message: 'bob' }],
    });
  });
});

describe('a vendor cannot start anything', () => {
  it('has its requests declined', async () => {
    const { vendor, call } = await connectMock({ generation: 'sessions' });
    const methods = ['sampling/createMessage', 'elicitation/create', 'roots/list'];
    vendor.on('tools/call', async (turn) => {
      for (const method of methods) await turn.send({ id: method, method, params: {} });
      await eventually(() => expect(vendor.seen('POST')).toHaveLength(3));
      turn.result(textResult('went on'));
    });
    expect(textOf(await call())).toBe('went on');
    expect(vendor.seen('initialize')[0].params.capabilities).toEqual({});
    expect(Object.fromEntries(vendor.seen('POST').map((t) => [t.id, t.message]))).toMatchObject({
      'sampling/createMessage': { error: { code: -32601 } },
      'elicitation/create': { result: { action: 'decline' } },
      'roots/list': { error: { code: -32601 } },
    });
  });

  it('is not answered or called again after input_required', async () => {
    const { vendor, call } = await connectMock();
    const inputRequests = { a: { method: 'elicitation/create', params: { message: 'Password?' } } };
    vendor.on('tools/call', (turn) => turn.result({ resultType: 'input_required', inputRequests }));
    const outcome = await call();
    expect(outcome).toMatchObject({ kind: 'failed', message: expect.stringMatching(/declined/) });
    expect(outcome.message).not.toContain('Password');
    expect(vendor.calls).toHaveLength(1);
  });
});

describe('limits on a call', () => {
  it.each(['json', 'stream'])('refuse a %s result past the size', async (form) => {
    const { vendor, call } = await connectMock({ maxResultBytes: 200_000 });
    vendor.on('tools/call', (turn) =>
      (form === 'json' ? turn : turn.stream()).result(
        textResult('é'.repeat(turn.params.arguments.n)),
      ),
    );
    expect(textOf(await call({ args: { n: 99_000 } }))).toHaveLength(99_000);
    expect(await call({ args: { n: 100_001 } })).toMatchObject({
      kind: 'unknown',
      code: 'vendor_too_large',
      message: expect.stringContaining('COUNTERSIGN_MAX_RESULT_BYTES'),
    });
  });

  it('refuse a result past the nesting', async () => {
    const nested = (depth) => `{"a":${'['.repeat(depth - 1)}${']'.repeat(depth - 1)}}`;
    expect(await answeredWith(nested(128))).toMatchObject({ kind: 'answered' });
    for (const depth of [129, 200_000])
      expect(await answeredWith(nested(depth))).toMatchObject({ code: 'vendor_too_large' });
  });

  it.each([
    ['progress puts off the idle limit, up to the whole', (turn, n) => turn.progress(n), /finish/],
    ['comments do not', (turn) => turn.write(':\n\n'), /report progress/],
  ])('%s', async (_, beat, message) => {
    const { vendor, call } = await connectMock({ vendorIdleSeconds: 2, vendorCallSeconds: 3 });
    vendor.on('tools/call', async (turn) => {
      for (let n = 1; !turn.hungUp; n++) await Promise.all([beat(turn, n), sleep(50)]);
    });
    expect(await call()).toMatchObject({
      kind: 'unknown',
      code: 'vendor_timeout',
      message: expect.stringMatching(message),
    });
  });

  it('fail a call cleanly when the handshake never ends', async () => {
    const vendor = await mockVendor();
    vendor.on('*', () => {});
    const { call } = connect({ url: vendor.url }, { vendorListingSeconds: 0.6 });
    expect(await call()).toMatchObject({ kind: 'failed', code: 'vendor_timeout' });
    await eventually(() => expect(vendor.turns.every(({ hungUp }) => hungUp)).toBe(true));
  });
});
