import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, realpath, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startStarter } from '#starter';
import { afterThisTest, connect, connectLocal, namesOf, resultOf, textOf } from './rig.js';

const { resolve } = createRequire(import.meta.url);
const everything = resolve('@modelcontextprotocol/server-everything/dist/index.js');
const filesystem = resolve('@modelcontextprotocol/server-filesystem/dist/index.js');

describe.each([
  ['http', 'streamableHttp', '/mcp'],
  ['sse', 'sse', '/sse'],
  ['stdio', 'stdio', undefined],
])('server-everything over %s', (transport, mode, path) => {
  let server;
  let url;

  beforeAll(async () => {
    if (!path) return;
    const execArgv = ['--require', resolve('./loopback.cjs')];
    server = fork(everything, [mode], { execArgv, stdio: ['ignore', 'ignore', 'ignore', 'ipc'] });
    const [port] = await once(server, 'message');
    url = `http://127.0.0.1:${port}${path}`;
  });

  afterAll(() => void server?.kill('SIGKILL'));

  const open = () => (path ? connect({ url }) : connectLocal([everything, mode]));

  it('is checked, listed and called', async () => {
    const { check, list, call } = open();
    const protocolVersion = '2025-11-25';
    expect(await check()).toEqual({ reachable: true, protocolVersion, transport, signIn: 'none' });

    const listing = await list();
    const setAside = [{ name: 'simulate-research-query', reason: expect.stringContaining('task') }];
    expect(listing).toMatchObject({ protocolVersion, transport, setAside, warnings: [] });
    expect(namesOf(listing)).toEqual(expect.arrayContaining(['echo', 'get-sum']));

    expect(textOf(await call({ args: { message: 'héllo\n😀' } }))).toBe('Echo: héllo\n😀');
    const weather = await call({ tool: 'get-structured-content', args: { location: 'Chicago' } });
    expect(resultOf(weather).structuredContent).toHaveProperty('temperature');
    expect(await call({ tool: 'get-sum', args: { a: 'x' } })).toMatchObject({ isError: true });
  });

  it('reports progress, and can be cancelled', async () => {
    const { fly, call } = open();
    const tool = 'trigger-long-running-operation';
    const updates = [];
    const onProgress = (update) => updates.push(update);
    expect(textOf(await call({ tool, args: { duration: 0.2, steps: 2 }, onProgress }))).toMatch(
      /completed/,
    );
    expect(updates).toEqual([1, 2].map((progress) => ({ progress, total: 2 })));

    const args = { duration: 30, steps: 600 };
    const flight = fly({ tool, args, onProgress: () => flight.cancel() });
    expect(await flight.outcome).toMatchObject({ kind: 'unknown', code: 'cancelled' });
    expect(textOf(await call({ args: { message: 'on' } }))).toBe('Echo: on');
  });

  it("keeps one caller's state from another", async () => {
    const { call } = open();
    const toggle = async (caller) =>
      textOf(await call({ tool: 'toggle-simulated-logging', caller }));
    expect(await toggle('ada')).toMatch(/^Started/);
    expect(await toggle('bob')).toMatch(/^Started/);
    expect(await toggle('ada')).toMatch(/^Stopped/);
    expect(await toggle('bob')).toMatch(/^Stopped/);
  });
});

it('writes and reads a file through server-filesystem', async () => {
  const folder = await realpath(await mkdtemp(join(tmpdir(), 'countersign-files-')));
  afterThisTest(() => rm(folder, { recursive: true }));
  const { list, call } = connectLocal([filesystem, folder]);
  expect(await list()).toMatchObject({ transport: 'stdio', setAside: [] });

  const path = join(folder, 'note.txt');
  expect(textOf(await call({ tool: 'write_file', args: { path, content: 'a\nb' } }))).toContain(
    path,
  );
  expect(await readFile(path, 'utf8')).toBe('a\nb');
  expect(textOf(await call({ tool: 'read_text_file', args: { path } }))).toBe('a\nb');
});

describe('the starter', () => {
  const token = 'a-token-for-the-shop';
  let starter;

  beforeAll(async () => {
    starter = await startStarter({ port: 0, token });
  });

  afterAll(() => starter.close());

  it('is listed and called in the stateless generation', async () => {
    const { list, call } = connect({ url: starter.url }, { auth: { type: 'bearer', token } });
    const listing = await list();
    expect(listing).toMatchObject({ protocolVersion: '2026-07-28', setAside: [] });
    const { name } = listing.tools
      .map(({ definition }) => definition)
      .find(({ inputSchema }) => !inputSchema.required?.length);

    const outcome = await call({ tool: name });
    expect(outcome.isError).toBe(false);
    expect(resultOf(outcome).content).not.toHaveLength(0);
    expect(outcome.resultJson).not.toMatch(/resultType|serverInfo/);
    expect(await call({ tool: 'no_such_tool' })).toMatchObject({ kind: 'failed' });
  });

  it('asks for a sign-in when the token is wrong', async () => {
    const { list, call } = connect({ url: starter.url }, { auth: { type: 'bearer', token: 'no' } });
    await expect(list()).rejects.toMatchObject({ code: 'needs_sign_in' });
    expect(await call()).toMatchObject({ kind: 'failed', code: 'needs_sign_in' });
  });
});
