import { useGateway } from '../calls/fixture.js';
import { connectClient, stampOf } from '../support/mcp.js';
import { tool } from '../support/mock-vendor.js';

const TASKS = { extensions: { 'io.modelcontextprotocol/tasks': {} } };
const mirrored = (type, header) => ({ type, 'x-mcp-header': header });
const properties = {
  region: mirrored('string', 'Region'),
  count: mirrored('integer', 'Count'),
  options: { type: 'object', properties: { dry: mirrored('boolean', 'Dry') } },
};
const nullable = {
  region: mirrored(['string', 'null'], 'Region'),
  'x-mcp-header': { type: 'string' },
};
const world = useGateway({
  tools: [
    tool('note', { inputSchema: { type: 'object', properties } }),
    tool('send'),
    tool('look', { inputSchema: { type: 'object', properties: nullable } }),
  ],
});
let agent;
beforeAll(async () => {
  agent = await world.agent();
});

/** A request of protocol 2026-07-28, whose arguments are JSON text. */
async function ask(who, method, params, { json = '{}', headers, capabilities = {} } = {}) {
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': '2026-07-28',
    'io.modelcontextprotocol/clientCapabilities': capabilities,
  };
  const message = { jsonrpc: '2.0', id: 1, method, params: { ...params, _meta, arguments: '?' } };
  const response = await who.post(JSON.stringify(message).replace('"?"', json), {
    headers: {
      'mcp-protocol-version': '2026-07-28',
      'mcp-method': method,
      'mcp-name': params.name ?? params.taskId,
      ...headers,
    },
  });
  return { status: response.status, ...(await response.json()) };
}

function note(json, given, who = agent) {
  const headers = Object.entries(given).map(([name, value]) => [`mcp-param-${name}`, value]);
  return ask(
    who,
    'tools/call',
    { name: 'v__note' },
    { json, headers: Object.fromEntries(headers) },
  );
}

it.each([
  ['another value', '{"region":"eu"}', { region: 'us' }],
  ['no header', '{"region":"eu"}', {}],
  ['no argument', '{}', { region: 'eu' }],
  ['a null argument', '{"region":null}', { region: 'null' }],
  ['base64 without its padding', '{"region":"eu"}', { region: '=?base64?ZXU?=' }],
  ['base64 with a stray character', '{"region":"eu"}', { region: '=?base64?ZX!U=?=' }],
  ['a letter that was not encoded', '{"region":"é"}', { region: 'é' }],
  ['text that is equal only as a number', '{"region":"42"}', { region: '42.0' }],
  ['the next long integer', '{"count":9007199254740993}', { count: '9007199254740992' }],
  ['a nested value', '{"options":{"dry":true}}', { dry: 'false' }],
])('refuses a mirrored argument with %s, and records nothing', async (_, json, headers) => {
  const before = await world.owner.list('/calls');
  expect(await note(json, headers)).toMatchObject({ status: 400, error: { code: -32020 } });
  expect(world.vendor.calls).toEqual([]);
  expect(await world.owner.list('/calls')).toHaveLength(before.length);
});

it.each([
  ['{"region":"eu","options":{"dry":false}}', { region: 'eu', dry: 'false' }],
  ['{"region":"é"}', { region: '=?base64?w6k=?=' }],
  ['{"region":""}', { region: '' }],
  ['{"count":42}', { count: '42.0' }],
  ['{"count":42.0}', { count: '42' }],
  ['{}', { unknown: 'to the tool' }],
])('runs %s with the headers %j', async (json, headers) => {
  expect(stampOf((await note(json, headers)).result).status).toBe('succeeded');
});

it('wants no header for a null, and leaves it to the schema', async () => {
  expect(stampOf((await note('{"region":null}', {})).result).status).toBe('refused');
});

it.each(['2025-11-25', '2026-07-28'])('takes what the official %s client sends', async (age) => {
  const client = await connectClient(age, `${world.node.url}/mcp`, agent.credential);
  await client.listTools();
  const given = { region: ' Zürich ', count: -7, options: { dry: true } };
  const result = await client.callTool({ name: 'v__note', arguments: given });
  await client.close();
  expect(stampOf(result).status).toBe('succeeded');
});

it('keeps a tool with a nullable mark usable by the official client, and mirrors it to the vendor', async () => {
  const client = await connectClient('2026-07-28', `${world.node.url}/mcp`, agent.credential);
  const { tools } = await client.listTools();
  const result = await client.callTool({ name: 'v__look', arguments: { region: 'eu' } });
  await client.close();
  expect(tools.find(({ name }) => name === 'v__look').inputSchema.properties).toEqual({
    ...nullable,
    region: { type: ['string', 'null'] },
  });
  expect(stampOf(result).status).toBe('succeeded');
  expect(world.vendor.calls[0].headers['mcp-param-region']).toBe('eu');
});

it('wants no header for a bound argument, which the agent cannot see', async () => {
  const { id } = await world.agent({}, { tools: ['note'], bind: { region: 'id' } });
  const { token } = await world.owner.post(`/agents/${id}/passes`, { visitor: { id: 'v-1' } });
  const { result } = await note('{"region":"eu"}', {}, world.as(token));
  expect(stampOf(result).status).toBe('succeeded');
  expect(world.vendor.calls[0].headers['mcp-param-region']).toBe('v-1');
});

it.each(['tasks/get', 'tasks/update', 'tasks/cancel'])(
  'keeps %s for clients that declare the extension',
  async (method) => {
    const taskId = await world.hold(agent, { method });
    expect(await ask(agent, method, { taskId })).toMatchObject({
      status: 400,
      error: { code: -32021, data: { requiredCapabilities: TASKS } },
    });
    expect((await world.owner.get(`/calls/${taskId}`)).status).toBe('waiting');
    const { result } = await ask(agent, method, { taskId }, { capabilities: TASKS });
    expect(result.resultType).toBe('complete');
  },
);
