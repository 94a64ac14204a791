import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const startTimeoutMs = 120_000;

/** The servers of one run and their scratch folder. */
export class Processes {
  folder = mkdtempSync(join(tmpdir(), 'countersign-bench-'));
  #started = [];
  #isStopping = false;

  /**
   * Runs node with the `{ args, env }` that `command(port)` returns and no setting of ours, and
   * waits until `ready(origin)` holds: by default, until it answers at all.
   */
  async start(name, command, ready = (origin) => fetch(origin), givenPort) {
    const port = givenPort ?? (await freePort());
    if (this.#isStopping) throw new Error('The run is over.');
    const origin = `http://127.0.0.1:${port}`;
    const { args, env } = command(String(port));
    const log = join(this.folder, `${name}-${this.#started.length}.log`);
    const output = openSync(log, 'w');
    const child = spawn(process.execPath, args, {
      env: { PATH: process.env.PATH, HOME: this.folder, ...env },
      stdio: ['ignore', output, output],
      detached: true,
    });
    closeSync(output);
    const exited = once(child, 'exit');
    // It is left to exit by itself, which is when `--cpu-prof` writes its file.
    const stop = async () => {
      if (!child.killed) child.kill('SIGTERM');
      await exited;
    };
    this.#started.push(stop);

    const deadline = Date.now() + startTimeoutMs;
    while (!(await ready(origin).catch(() => false))) {
      if (child.exitCode !== null || Date.now() > deadline)
        throw new Error(`${name} did not start:\n${readFileSync(log, 'utf8').slice(-2000)}`);
      await sleep(20);
    }
    return { origin, port, pid: child.pid, stop };
  }

  async stop() {
    this.#isStopping = true;
    for (const stop of this.#started.toReversed()) await stop();
    rmSync(this.folder, { recursive: true, force: true });
  }
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}
