import { spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { launch, pathFor } from './account.js';
import { findBinaries } from './binaries.js';
import { majorVersion, type Cluster } from './cluster.js';

export const port = 5432;
export const socketFile = `.s.PGSQL.${port}`;
export const pollMs = 25;
const pidFile = 'postmaster.pid';
const stopTimeoutMs = 120_000;

const settings = {
  listen_addresses: '',
  port,
  // Relative to the data folder, so the server never meets the limit on a socket's path.
  unix_socket_directories: '.',
  unix_socket_permissions: '0700',
  max_connections: 200,
  fsync: 'on',
  synchronous_commit: 'on',
  shared_buffers: '256MB',
  wal_buffers: '16MB',
  min_wal_size: '256MB',
  max_wal_size: '1GB',
  // Writes go to the disk as they come, so that commits do not wait behind a checkpoint's heap of them.
  backend_flush_after: '512kB',
  checkpoint_warning: 0,
  checkpoint_timeout: '15min',
  jit: 'off',
  timezone: 'UTC',
  // Statements, their parameters and an error's details can all hold users' data.
  log_min_error_statement: 'panic',
  log_parameter_max_length: 0,
  log_error_verbosity: 'terse',
  log_checkpoints: 'off',
};

/** Starts PostgreSQL's main process, which outlives ours. Of two started at once, one exits. */
export async function startPostmaster(cluster: Cluster): Promise<ChildProcess> {
  const { account, data } = cluster;
  const bin = await findBinaries(account, await majorVersion(cluster));
  const options = Object.entries(settings).map(([name, value]) => `--${name}=${value}`);
  const args = ['-D', pathFor(account, data), ...options];
  removeStaleLocks(data);
  const log = openSync(cluster.log, 'a', 0o600);
  try {
    const child = launch({ path: join(bin, 'postgres'), args, account, folder: data }, log);
    child.unref();
    await once(child, 'spawn');
    return child;
  } finally {
    closeSync(log);
  }
}

/** Asks for a fast shutdown, which ends every session and writes a checkpoint, and waits for it. */
export async function stopPostmaster({ data, log }: Cluster): Promise<void> {
  const pid = runningPostmaster(data);
  if (!pid) return;
  process.kill(pid, 'SIGINT');
  const deadline = Date.now() + stopTimeoutMs;
  while (runningPostmaster(data) === pid) {
    if (Date.now() > deadline) throw new Error(`PostgreSQL (pid ${pid}) did not stop. See ${log}.`);
    await sleep(pollMs);
  }
}

export function runningPostmaster(data: string): number | undefined {
  const pid = recordedPid(data);
  return pid && serves(pid, data) ? pid : undefined;
}

/** PostgreSQL clears a dead server's locks itself, but not once its pid is a zombie's or reused. */
function removeStaleLocks(data: string): void {
  const pid = recordedPid(data);
  if (!pid || serves(pid, data) || recordedPid(data) !== pid) return;
  for (const name of [`${socketFile}.lock`, pidFile]) rmSync(join(data, name), { force: true });
}

function recordedPid(data: string): number | undefined {
  const pid = attempt(() => Number.parseInt(readFileSync(join(data, pidFile), 'utf8')));
  return pid && pid > 0 ? pid : undefined;
}

function serves(pid: number, data: string): boolean {
  if (!/(^|\/)(postgres|postmaster)([\0 ]|$)/.test(commandLine(pid))) return false;
  // Where a process's folder cannot be seen, any PostgreSQL is taken to be this one.
  const folder = attempt(() => statSync(`/proc/${pid}/cwd`));
  const { dev, ino } = statSync(data);
  return !folder || (folder.dev === dev && folder.ino === ino);
}

function commandLine(pid: number): string {
  if (process.platform === 'linux')
    return attempt(() => readFileSync(`/proc/${pid}/cmdline`, 'utf8')) ?? '';
  return spawnSync('ps', ['-ww', '-o', 'args=', '-p', String(pid)], { encoding: 'utf8' }).stdout;
}

/** Reads something that may vanish at any moment. */
function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
