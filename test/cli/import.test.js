import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { MCP_CLIENTS } from '#client';
import { startCountersign } from '../support/countersign.js';
import { startMockVendor, tool } from '../support/mock-vendor.js';
import { startOAuthVendor } from '../support/oauth-vendor.js';
import { commandLine, ESCAPES, RAW, scratchFiles } from './support.js';

const save = scratchFiles();
const sample = (name) => fileURLToPath(new URL(`samples/${name}`, import.meta.url));
const EVERYTHING = fileURLToPath(
  new URL(
    '../../node_modules/@modelcontextprotocol/server-everything/dist/index.js',
    import.meta.url,
  ),
);

let node, vendor, cli, env;
beforeAll(async () => {
  [node, vendor] = await Promise.all([
    startCountersign({ STDIO_COMMANDS: `${process.execPath} ${EVERYTHING}` }),
    startMockVendor({ tools: [tool('get_order'), tool('Delete_order')] }),
  ]);
  cli = commandLine(node);
  env = { VENDOR: vendor.url, CURSOR_KEY: 'cursor-secret', INPUT_WIKI_KEY: 'wiki-secret' };
});
beforeEach(async () => {
  for (const { id } of await connections()) await node.owner.delete(`/connections/${id}`);
  vendor.turns.length = 0;
});
afterAll(() => Promise.all([node.stop(), vendor.close()]));

const connections = () => node.owner.list('/connections');
const names = async () => (await connections()).map(({ name }) => name).sort();
const sent = (header) => vendor.turns.map(({ headers }) => headers[header]);
const fileOf = (mcpServers) => save(JSON.stringify({ mcpServers }));

/** By each server's name: what became of it, and why. */
async function outcomes(file, ...options) {
  const { stdout, stderr } = await cli.run(['import', file, '--json', ...options], { env });
  expect(stdout + stderr).not.toMatch(/\w-secret/);
  const all = JSON.parse(stdout);
  return Object.fromEntries(
    all.map(({ name, outcome, detail }) => [name, `${outcome}: ${detail}`]),
  );
}
const connected = expect.stringMatching(/^connected: .* It has 2 tools/);
const skipped = (why) => expect.stringMatching(new RegExp(`^skipped: .*${why}`));

it("imports Claude Desktop's file, and unwraps mcp-remote", async () => {
  expect(await outcomes(sample('claude_desktop_config.json'))).toEqual({
    'Café Orders': connected,
    windows: connected,
    filesystem: skipped('COUNTERSIGN_STDIO_COMMANDS'),
  });
  expect(sent('authorization')).toContain('Bearer desktop-secret');
  const windows = (await connections()).find(({ slug }) => slug === 'windows');
  expect(windows.disabledTools).toEqual(['Delete_order']);
});

it("imports Claude Code's file, with each project's servers", async () => {
  expect(await outcomes(sample('claude-code.json'))).toEqual({
    tickets: connected,
    unset: skipped('UNSET is not set'),
    db: connected,
    'db (web)': expect.stringMatching(/^connected/),
  });
  expect(sent('x-api-key')).toContain('code-secret');
});

it("imports Cursor's file", async () => {
  expect(await outcomes(sample('cursor.json'))).toEqual({
    日本語: connected,
    中文: connected,
    old: skipped('switched off'),
  });
  expect(sent('authorization')).toContain('Bearer cursor-secret');
});

it("imports VS Code's file as Windows saves it, and its settings.json", async () => {
  const text = readFileSync(sample('vscode.jsonc'), 'utf8');
  const expected = { 'Team Wiki': connected, socket: skipped('https://') };
  expect(await outcomes(await save(`\ufeff${text.replaceAll('\n', '\r\n')}`))).toEqual(expected);
  expect(sent('authorization')).toContain('Bearer wiki-secret');
  const settings = await save(`{"editor.tabSize": 2, "mcp": ${text}}`);
  expect((await outcomes(settings))['Team Wiki']).toMatch(/^already_connected/);
});

it('asks for an input in a terminal, once', async () => {
  const server = { url: vendor.url, headers: { 'X-Key': '${input:key}' } };
  const inputs = [{ type: 'promptString', id: 'key', description: 'The key' }];
  const file = await save(JSON.stringify({ inputs, servers: { a: server, b: server } }));
  expect((await outcomes(file)).a).toEqual(skipped('INPUT_KEY'));
  const terminal = cli.terminal('import', file);
  await terminal.answer('The key (key):', 'typed-secret');
  expect(await terminal.code).toBe(0);
  expect(new Set(sent('x-key'))).toEqual(new Set(['typed-secret']));
  expect(await names()).toEqual(['a', 'b']);
});

it('connects nothing twice, even after a renaming or with accents saved another way', async () => {
  const server = { url: vendor.url };
  const servers = { Café: server, 'a b': server, 'a-b': server, 日本語: server, plain: server };
  await outcomes(await fileOf(servers));
  await cli.text('connections', 'rename', 'plain', 'Renamed');
  const again = await save(JSON.stringify({ mcpServers: servers }).normalize('NFD'));
  expect(await cli.text('import', again)).toContain('5 servers: 5 already connected.');
  expect(await names()).toEqual(['Café', 'Renamed', 'a b', 'a-b', '日本語']);

  const elsewhere = await fileOf({ Café: { url: 'https://other.invalid/mcp' } });
  expect(await outcomes(elsewhere, '--dry-run')).toEqual({ Café: skipped('another server') });
});

it('changes nothing in a dry run, and says which variables would go where', async () => {
  const args = ['import', sample('cursor.json'), '--dry-run', '--only', '日本語'];
  expect((await cli.run(args, { env })).stdout).toBe(
    'Would connect 日本語. It is at 127.0.0.1.\n  With values from: VENDOR, CURSOR_KEY\n1 server: 1 would connect.\n',
  );
  expect([await names(), vendor.turns]).toEqual([[], []]);
});

it('runs a local server that the operator allows, with its env file', async () => {
  await save('GREETING="from the file"\r\nLEVEL=1\r\n', '.env');
  const envFile = '${workspaceFolder}/.env';
  await outcomes(
    await fileOf({
      local: { command: process.execPath, args: [EVERYTHING], envFile, env: { LEVEL: 2 } },
    }),
  );
  const [connection] = await connections();
  await cli.text('confirm', 'local', 'get-env', '--group', 'lookup', '--yes');
  const { key } = await node.owner.publishAgent(connection);
  const { result } = await node.owner.as(key).post('/calls', { tool: 'local__get-env' });
  expect(JSON.parse(result.content[0].text)).toMatchObject({
    GREETING: expect.any(String),
    LEVEL: '2',
  });
});

it('gives a sign-in link for a server that wants OAuth', async () => {
  const guarded = await startOAuthVendor();
  try {
    const auth = { CLIENT_ID: 'ours', CLIENT_SECRET: 'client-secret', scopes: ['read'] };
    const file = await fileOf({ found: { url: guarded.url }, given: { url: guarded.url, auth } });
    expect((await cli.text('import', file)).match(/Sign in, in a browser/g)).toHaveLength(2);
    expect((await connections()).map(({ authType }) => authType)).toEqual(['oauth', 'oauth']);
  } finally {
    await guarded.close();
  }
});

it('says why it leaves a server out, and exits 1 if that is all of them', async () => {
  const { url } = vendor;
  const file = await fileOf({
    two: { url, headers: { Authorization: 'Bearer a-secret', 'X-Read-Only': 'true' } },
    ours: { url, headers: { 'X-Key': '${COUNTERSIGN_TOKEN}' } },
    blank: { url, headers: { Authorization: 'Bearer ' } },
    script: { url, headersHelper: 'make-headers.sh' },
    tenant: { command: 'npx', args: ['mcp-remote', url, '--resource', 'a-secret'] },
    editor: { url: '${config:server}' },
    list: { command: 'npx', args: 'mcp-remote' },
    empty: {},
    [ESCAPES]: null,
  });
  expect(await outcomes(file)).toMatchObject({
    two: skipped('Authorization and X-Read-Only'),
    ours: skipped('never goes to a vendor'),
    blank: skipped('has no value'),
    script: skipped('A script'),
    tenant: skipped('--resource'),
    editor: skipped('config:server'),
    list: skipped('not a list'),
    empty: skipped('neither'),
  });
  const { code, stdout } = await cli.run(['import', file]);
  expect([code, stdout]).toEqual([1, expect.not.stringMatching(RAW)]);
  expect(vendor.turns).toEqual([]);
});

it('takes the last of two servers with one name, as the clients do', async () => {
  const entry = (key) => `"twice": {"url": "${vendor.url}", "headers": {"X-Key": "${key}"}}`;
  const file = await save(`{"mcpServers": {\n${entry('first')},\n${entry('last')}\n}}`);
  expect(await cli.text('import', file)).toMatch(/Skipped twice \(line 2\).* on line 3/);
  expect(new Set(sent('x-key'))).toEqual(new Set(['last']));
});

it.each([
  ['{"mcpServers": {\r\n "a": {"url": "a-secret"}\r\n "b": {}}}', 'line 3, column 2: a comma'],
  ['{"mcpServers": {"a": {"command": "C:\\a-secret"}}}', 'a backslash must be doubled'],
  ['{"mcpServers": {"a": {"url": “a-secret”}}}', 'straight double quotes'],
  ['{"mcpServers": {"a": {"url": "a-secret"}', 'a } is missing'],
  [Buffer.from('\ufeff{"mcpServers": {}}', 'utf16le'), 'Save it again with the encoding UTF-8'],
  ['{"name": "a-secret"}', 'no "mcpServers" or "servers"'],
  ['\r\n', 'is empty'],
  ['```json\n{"mcpServers": {}}\n```', 'Markdown fence'],
  ['{\n\u00a0\u00a0"mcpServers": {}}', 'line 2, column 1: this is a non-breaking space'],
  ['['.repeat(100_000), 'nested too deeply'],
])('names the mistake in a broken file, and does not quote it (%#)', async (content, message) => {
  const { code, stderr } = await cli.run(['import', await save(content)]);
  expect([code, stderr]).toEqual([1, expect.stringContaining(message)]);
  expect(stderr).not.toContain('a-secret');
});

it.each(MCP_CLIENTS)('prints a snippet for %s that reaches the agent', async (client) => {
  const connection = await node.owner.connect({ slug: 'shop', url: vendor.url });
  await node.owner.publishAgent(connection, { name: client });
  const snippet = await cli.text('snippet', client, '--issue-key', client);
  const { mcpServers, servers = mcpServers } = JSON.parse(snippet);
  const { url, headers, args, env: own } = servers.countersign;
  const reply = await fetch(url ?? args[2], {
    method: 'POST',
    headers: {
      ...(headers ?? { authorization: own.AUTH_HEADER }),
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
    },
    body: '{"jsonrpc": "2.0", "id": 1, "method": "tools/list"}',
  });
  expect(await reply.text()).toContain('shop__get_order');
  expect(await outcomes(await save(snippet))).toEqual({
    countersign: skipped('Countersign itself'),
  });
});

it("lets a snippet's key outlast an expiring token only when asked to", async () => {
  const { id } = await node.owner.post('/agents', { name: 'Lasting' });
  const { token, expiresAt } = await node.owner.post('/tokens', { expiresInSeconds: 3600 });
  const [issue, env] = [
    ['snippet', 'cursor', '--issue-key', 'Lasting'],
    { COUNTERSIGN_TOKEN: token },
  ];
  expect((await cli.run(issue, { env })).stderr).toContain('add --outlast-token');
  await cli.run([...issue, '--outlast-token'], { env });
  const keys = await node.owner.list(`/agents/${id}/keys`);
  expect(keys.map((key) => key.expiresAt)).toEqual([expiresAt, null]);
});
