import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { parse } from 'yaml';
import { useGateway } from '../calls/fixture.js';
import { damaged, fuzz, json, oddText } from './support.js';

const world = useGateway();
let agent, lists;

beforeAll(async () => {
  agent = await world.agent();
  const call = await world.hold(agent);
  const ids = { agents: agent.id, connections: world.connection.id, calls: call };
  const { paths } = await (await fetch(`${world.node.url}/openapi.json`)).json();
  lists = Object.entries(paths).flatMap(([path, { get }]) => {
    const filled = path
      .slice(3)
      .replace(/^\/(\w+)\/\{id\}/, (all, kind) => (ids[kind] ? `/${kind}/${ids[kind]}` : all));
    if (!path.startsWith('/v1/') || /[{]|oidc|callback/.test(filled)) return [];
    return (get?.parameters ?? [])
      .filter((it) => it.in === 'query')
      .map(({ name }) => `${filled}?${name}=`);
  });
});

const expectNoFault = ({ status, text }, sent) =>
  expect(status < 500 ? 'ok' : `${sent} ${text}`).toBe('ok');

const edge = fc.constantFrom(
  '0',
  '-1',
  '1.5',
  '999999999999999',
  '99999999999999999999',
  '\0',
  'a\0',
  '2147483648',
  '',
  '0000-01-01',
  '9999-12-31T23:59:59-23:59',
  '2027-01-01T00:00:00Z',
  '00000000-0000-0000-0000-000000000000',
);

fuzz(
  'answers any cursor, moment or filter without a fault',
  [fc.nat(), fc.oneof(edge, edge, damaged(edge), oddText)],
  async (index, value) => {
    const path = lists[index % lists.length] + encodeURIComponent(value.toWellFormed());
    expectNoFault(await world.owner.request('GET', path), path);
  },
  150,
);

const docs = readFileSync(new URL('../../docs/configuration.md', import.meta.url), 'utf8');
const example = parse(/```yaml\n(.*?)```/s.exec(docs)[1]);
const pathsIn = (value) =>
  typeof value !== 'object' || value === null
    ? [[]]
    : [
        [],
        ...Object.entries(value).flatMap(([key, it]) => pathsIn(it).map((path) => [key, ...path])),
      ];

fuzz(
  'plans or refuses a configuration with any value in any place',
  [fc.constantFrom(...pathsIn(example).slice(1)), json.value],
  async (path, { text }) => {
    const configuration = structuredClone(example);
    path.slice(0, -1).reduce((it, key) => it[key], configuration)[path.at(-1)] = '@@';
    // With no address to reach, the plan stays on this machine.
    const body = JSON.stringify({ configuration })
      .replace(/https:\/\/[^"]+/g, world.vendor.url)
      .replace('"@@"', () => text);
    expectNoFault(await world.owner.request('POST', '/configuration/plan', body), path.join('.'));
  },
  40,
);

const method = fc.constantFrom(
  'tools/call',
  'tools/list',
  'initialize',
  'tasks/get',
  'notifications/cancelled',
  'ping',
);
const message = fc
  .tuple(method, json.value, json.value)
  .map(
    ([name, a, b]) =>
      `{"jsonrpc":"2.0","id":1,"method":"${name}","params":{"name":"v__look","arguments":${a.text},"requestId":${b.text},"_meta":${b.text}}}`,
  );

fuzz(
  'answers any message at /mcp without a fault',
  [fc.oneof(message, damaged(message))],
  async (text) => {
    const response = await agent.post(text);
    expectNoFault({ status: response.status, text: await response.text() }, text);
  },
  60,
);
