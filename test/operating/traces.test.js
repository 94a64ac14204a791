import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { useGateway } from '../calls/fixture.js';
import { startCountersign } from '../support/countersign.js';
import { eventually } from '../support/eventually.js';
import { stampOf } from '../support/mcp.js';

const [INTERNAL, SERVER, CLIENT, CONSUMER] = [1, 2, 3, 5];
const AGENT_SPAN = '00f067aa0ba902b7';
const traceId = (digit) => digit.repeat(32);
const traceparent = (digit, flags = '01') => `00-${traceId(digit)}-${AGENT_SPAN}-${flags}`;

const exports = [];
const receiver = createServer((request, response) => {
  const { url, headers } = request;
  void buffer(request).then((body) => {
    exports.push({ url, headers, body });
    response.end();
  });
});
let worker;

// The processes inherit these.
beforeAll(async () => {
  await once(receiver.listen(0, '127.0.0.1'), 'listening');
  Object.assign(process.env, {
    OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${receiver.address().port}`,
    OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
    OTEL_EXPORTER_OTLP_HEADERS: 'x-tenant=acme',
    OTEL_BSP_SCHEDULE_DELAY: '20',
  });
});
const world = useGateway({ args: ['serve', '--no-worker'] });
afterAll(async () => {
  await worker?.stop();
  receiver.closeAllConnections();
  receiver.close();
});

const plain = (attributes) =>
  Object.fromEntries(attributes.map(({ key, value }) => [key, value.stringValue]));

const allSpans = () =>
  exports
    .filter(({ headers }) => headers['content-type'] === 'application/json')
    .flatMap(({ body }) => JSON.parse(body).resourceSpans)
    .flatMap(({ resource, scopeSpans }) =>
      scopeSpans[0].spans.map((span) => ({
        ...span,
        attributes: plain(span.attributes),
        service: plain(resource.attributes)['service.name'],
      })),
    );

/** The spans of one trace, by kind. */
const traceOf = (id, count) =>
  eventually(() => {
    const spans = allSpans().filter((span) => span.traceId === id);
    expect(spans).toHaveLength(count);
    return Object.fromEntries(spans.map((span) => [span.kind, span]));
  });

function expectVendorUnder(span) {
  const turn = world.vendor.calls.at(-1);
  const expected = `00-${span.traceId}-${span.spanId}-01`;
  expect([turn.params._meta.traceparent, turn.headers.traceparent]).toEqual([expected, expected]);
}

test('a call joins the trace in _meta, which outranks the header, and takes it to the vendor', async () => {
  const agent = await world.agent();
  const options = {
    meta: { traceparent: traceparent('a') },
    headers: { traceparent: traceparent('9') },
  };
  const { id } = stampOf(await agent.call('v__look', {}, options));

  const spans = await traceOf(traceId('a'), 2);
  expect(spans[SERVER]).toMatchObject({
    name: 'tools/call v__look',
    parentSpanId: AGENT_SPAN,
    service: 'countersign',
    attributes: { 'countersign.call.id': id, 'countersign.call.status': 'succeeded' },
  });
  expect(spans[CLIENT].parentSpanId).toBe(spans[SERVER].spanId);
  expectVendorUnder(spans[CLIENT]);
  expect(exports[0]).toMatchObject({ url: '/v1/traces', headers: { 'x-tenant': 'acme' } });
});

test('a traceparent that is not one gives way to the header', async () => {
  const agent = await world.agent();
  const headers = { traceparent: traceparent('b') };
  await agent.call('v__look', {}, { meta: { traceparent: '00-","x":"' }, headers });
  expectVendorUnder((await traceOf(traceId('b'), 2))[CLIENT]);
});

test("the agent's choice not to sample is kept, and passed on", async () => {
  const agent = await world.agent();
  await agent.call('v__look', {}, { meta: { traceparent: traceparent('1', '00') } });
  expect(world.vendor.calls[0].headers.traceparent).toMatch(/^00-1{32}-\w{16}-00$/);
  await agent.call('v__look', {}, { meta: { traceparent: traceparent('2') } });
  await traceOf(traceId('2'), 2);
  await traceOf(traceId('1'), 0);
});

test('a held call stays in its trace across the queue, on a worker that started later', async () => {
  const agent = await world.agent();
  const meta = { traceparent: traceparent('c') };
  const { id } = stampOf(await agent.call('v__send', { to: 'PRIVATE-recipient' }, { meta }));
  await world.owner.post(`/calls/${id}/approve`, { note: 'PRIVATE-note' });
  process.env.OTEL_SERVICE_NAME = 'worker';
  worker = await startCountersign(world.node.settings, ['worker']);
  await world.reaches(id, 'succeeded');

  const spans = await traceOf(traceId('c'), 4);
  const under = (kind) => ({ parentSpanId: spans[kind].spanId, service: 'worker' });
  expect(spans[SERVER].attributes['countersign.call.status']).toBe('waiting');
  expect(spans[INTERNAL]).toMatchObject({ name: 'wait for review', ...under(SERVER) });
  expect(spans[CONSUMER]).toMatchObject({ name: 'process calls', ...under(SERVER) });
  expect(spans[CONSUMER].startTimeUnixNano).toBe(spans[INTERNAL].endTimeUnixNano);
  expect(spans[CLIENT]).toMatchObject(under(CONSUMER));
  expectVendorUnder(spans[CLIENT]);
});

test('no payload, address or credential is exported, whatever goes wrong', async () => {
  const agent = await world.agent();
  const carrying = (digit) => {
    const context = { tracestate: 'a=PRIVATE-state', baggage: 'a=PRIVATE-baggage' };
    return { meta: { traceparent: traceparent(digit), ...context }, headers: context };
  };
  await agent.call('v__look', { 'PRIVATE-name': 'PRIVATE-value' }, carrying('d'));
  const { params, headers } = world.vendor.calls[0];
  expect(JSON.stringify([params._meta, headers])).not.toContain('PRIVATE');
  world.vendor.once('tools/call', (turn) => turn.error(-32000, `PRIVATE at ${world.vendor.url}`));
  await agent.call('v__note', {}, carrying('e'));
  await agent.call('PRIVATE-tool', {}, carrying('f'));

  await traceOf(traceId('d'), 2);
  expect((await traceOf(traceId('e'), 2))[CLIENT].status).toEqual({ code: 2 });
  expect((await traceOf(traceId('f'), 1))[SERVER]).toMatchObject({
    name: 'tools/call',
    attributes: { 'error.type': expect.stringMatching(/^[a-z_]+$/) },
  });
  const everything = Buffer.concat(exports.map(({ body }) => body)).toString();
  for (const text of ['PRIVATE', '127.0.0.1', agent.credential])
    expect(everything).not.toContain(text);
});

test('by default spans go as protobuf, and a stop sends those that are left', async () => {
  await worker?.stop();
  delete process.env.OTEL_EXPORTER_OTLP_PROTOCOL;
  process.env.OTEL_BSP_SCHEDULE_DELAY = '600000';
  worker = await startCountersign(world.node.settings, ['worker']);
  const id = await world.hold(await world.agent());
  await world.owner.post(`/calls/${id}/approve`);
  await world.reaches(id, 'succeeded');
  await worker.stop();

  const sent = exports.find(({ headers }) => headers['content-type'] === 'application/x-protobuf');
  expect(sent.body.toString()).toContain(id);
});
