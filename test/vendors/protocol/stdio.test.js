import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { ResultBudget } from '#admission';
import { eventually } from '../../support/eventually.js';
import { connect, connectLocal, resultOf, textOf } from './rig.js';

const local = fileURLToPath(new URL('local-vendor.js', import.meta.url));
const stateless = fileURLToPath(new URL('stateless-vendor.js', import.meta.url));
const none = { type: 'none' };
const factsOf = async (outcome) => resultOf(await outcome).structuredContent;

/** A process that has exited stays as a zombie until it is reaped, which not every init does. */
function isRunning(pid) {
  const { stdout } = spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' });
  return /^[^Z]/.test(stdout.trim());
}

describe('admitting a local server', () => {
  const stdioCommands = [' serve-files  "/srv/my files" --read-only '];
  const listed = { command: 'serve-files', args: ['/srv/my files', '--read-only'], env: {} };
  const admit = (changes, auth = none) =>
    connect(listed, { stdioCommands }).vendors.admit({ ...listed, ...changes }, auth);

  it('takes the listed command line', async () => {
    await expect(admit({ env: { API_KEY: 'k', NODE_ENV: 'test' } })).resolves.toBeUndefined();
  });

  it.each([
    { args: ['/srv/my files'] },
    { args: [...listed.args, '/other'] },
    { args: ['/srv/my', 'files', '--read-only'] },
    { command: './serve-files' },
    { command: stdioCommands[0], args: [] },
  ])('refuses %j', async (changes) => {
    await expect(admit(changes)).rejects.toMatchObject({
      kind: 'invalid',
      code: 'command_not_allowed',
    });
  });

  it.each(
    'NODE_OPTIONS LD_PRELOAD DYLD_INSERT_LIBRARIES PATH HOME BASH_ENV PYTHONPATH npm_config_registry GIT_SSH_COMMAND UV_INDEX_URL https_proxy A=B'.split(
      ' ',
    ),
  )('refuses the variable %s', async (name) => {
    await expect(admit({ env: { [name]: 'x' } })).rejects.toMatchObject({
      code: 'variable_not_allowed',
    });
  });

  it('refuses a sign-in', async () => {
    await expect(admit({}, { type: 'bearer', token: 't' })).rejects.toMatchObject({
      code: 'invalid_auth',
    });
  });

  it('is checked again at each start', async () => {
    const { call } = connectLocal([local], { stdioCommands: [] });
    expect(await call()).toMatchObject({
      kind: 'failed',
      message: expect.stringMatching(/STDIO_COMMANDS/),
    });
  });
});

it('gets its own variables, none of ours, and no shell', async () => {
  const env = { REGION: 'us-east-1', API_KEY: 'abc123xyz' };
  const facts = await factsOf(connectLocal([local, '$HOME; *'], { env }).call());
  const { PATH, __CF_USER_TEXT_ENCODING, ...given } = facts.env;
  expect(given).toEqual({ REGION: 'us-east-1', API_KEY: '[hidden]' });
  expect(PATH).toContain('/usr/bin');
  expect(facts.args.at(-1)).toBe('$HOME; *');
});

it('F25 gets arguments on one line with every digit', async () => {
  const { call } = connectLocal([local]);
  const { heard } = await factsOf(call({ argumentsJson: '{\r\n"n":9007199254740993}' }));
  expect(heard.at(-1)).toContain('{  "n":9007199254740993}');
});

it('F26 is started again after it dies, and the call is not sent again', async () => {
  const { call } = connectLocal([local]);
  const before = await factsOf(call());
  expect(await call({ tool: 'exit' })).toMatchObject({
    kind: 'unknown',
    message: expect.stringContaining('exit code 3'),
  });
  const after = await factsOf(call());
  expect(after.pid).not.toBe(before.pid);
  expect(after.heard.join()).not.toContain('"exit"');
});

it('takes a call that it cannot have read to a new process', async () => {
  const { call } = connectLocal([local]);
  const { pid } = await factsOf(call());
  process.kill(pid, 'SIGKILL');
  // Waits without yielding, so that the call is written before the exit has been noticed.
  while (isRunning(pid));
  expect((await factsOf(call())).pid).not.toBe(pid);
});

it('F28 is told of a cancellation under the id that it got', async () => {
  const { fly, call } = connectLocal([local]);
  const flight = fly({ tool: 'stall', onProgress: () => flight.cancel() });
  expect(await flight.outcome).toMatchObject({ kind: 'unknown', code: 'cancelled' });
  const [stalled, note] = (await factsOf(call())).heard.slice(-3).map((line) => JSON.parse(line));
  expect(note).toMatchObject({
    method: 'notifications/cancelled',
    params: { requestId: stalled.id },
  });
});

it('works though it exits on the probe', async () => {
  expect(await connectLocal([local, '--strict']).call()).toMatchObject({ kind: 'answered' });
});

it('is stopped when a line passes the size limit', async () => {
  const { call } = connectLocal([local], { maxResultBytes: 100_000 });
  expect(await call({ tool: 'huge' })).toMatchObject({ kind: 'unknown', code: 'vendor_too_large' });
  expect(await call()).toMatchObject({ kind: 'answered' });
});

it("is not read while the node's room for results is full, and gives the room back", async () => {
  const results = new ResultBudget(200_000);
  const { call } = connectLocal([local], { results, maxResultBytes: 1_000_000 });
  results.hold(200_000);
  const outcome = call({ tool: 'huge' });
  await eventually(() => expect(results.bytes).toBeGreaterThan(200_000));
  expect(results.bytes).toBeLessThan(400_000);
  results.release(200_000);
  expect((await factsOf(outcome)).text).toHaveLength(300_000);
  expect(results.bytes).toBe(0);

  expect(await call({ tool: 'vast' })).toMatchObject({ code: 'vendor_too_large' });
  await eventually(() => expect(results.bytes).toBe(0));
});

it('says so when its command is missing', async () => {
  const command = 'countersign-no-such-server';
  const { call } = connect({ command, args: [], env: {} }, { stdioCommands: [command] });
  expect(await call()).toMatchObject({
    kind: 'failed',
    message: expect.stringMatching(/could not be started/),
  });
});

it('runs once for each caller, with eight idle at most', async () => {
  const { call } = connectLocal([local]);
  const pids = [];
  for (let n = 0; n < 11; n++) pids.push((await factsOf(call({ caller: `${n}` }))).pid);
  expect(new Set(pids).size).toBe(11);
  await eventually(() => expect(pids.filter(isRunning)).toEqual(pids.slice(3)));
});

it('is stopped with us, with all that it started', async () => {
  const { vendors, call } = connectLocal([local, '--stubborn']);
  const { pid, child } = await factsOf(call());
  expect([pid, child].map(isRunning)).toEqual([true, true]);
  await vendors.close();
  expect(isRunning(pid)).toBe(false);
  await eventually(() => expect(isRunning(child)).toBe(false));
});

it('reports list_changed in the 2025 generation', async () => {
  const { vendors, account, call } = connectLocal([local]);
  let changes = 0;
  vendors.watch(account, () => changes++);
  await call({ tool: 'change' });
  expect(changes).toBe(1);
});

it('speaks the stateless generation, with a process for each caller and list_changed', async () => {
  const { vendors, account, list, call } = connectLocal([stateless]);
  let changes = 0;
  vendors.watch(account, () => changes++);
  expect(await list()).toMatchObject({ protocolVersion: '2026-07-28', transport: 'stdio' });
  await eventually(() => expect(changes).toBeGreaterThan(0));
  const pidFor = async (caller) => textOf(await call({ tool: 'pid', caller }));
  expect(await pidFor('ada')).toBe(await pidFor('ada'));
  expect(await pidFor('ada')).not.toBe(await pidFor('bob'));
});
