import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { openCluster, superuser } from '../../../dist/libs/database/src/embedded/cluster.js';
import {
  socketFile,
  startPostmaster,
} from '../../../dist/libs/database/src/embedded/postmaster.js';
import { sql } from '../../support/database.js';
import { eventually } from '../../support/eventually.js';

/** A PostgreSQL that one run has to itself, and that nothing but the run starts again. */
export class Postgres {
  async create(folder) {
    this.cluster = await openCluster(folder);
    this.address = { path: join(this.cluster.data, socketFile) };
    await this.start();
  }

  urlAt(port) {
    return `postgres://${superuser}:${this.cluster.password}@127.0.0.1:${port}/postgres`;
  }

  async start() {
    const url = `${this.urlAt(5432)}?host=${encodeURIComponent(this.cluster.data)}`;
    const up = async () => {
      // It refuses to start while a process of the crashed server is still dying.
      if (!this.#isRunning) (this.child = await startPostmaster(this.cluster)).ref();
      await sql(url, 'select');
    };
    await eventually(up, { seconds: 120 });
  }

  /** Kills every process at once, so whatever had not been written out is lost. */
  async crash() {
    if (!this.#isRunning) return;
    const { child } = this;
    child.kill('SIGSTOP');
    const pids = execFileSync('ps', ['-o', 'pid=', '--ppid', `${child.pid}`], { encoding: 'utf8' });
    for (const pid of pids.match(/\d+/g)) process.kill(Number(pid), 'SIGKILL');
    child.kill('SIGKILL');
    await once(child, 'exit');
  }

  /** Unlike a crash, this frees its shared memory. */
  async stop() {
    if (this.#isRunning && this.child.kill('SIGQUIT')) await once(this.child, 'exit');
  }

  get #isRunning() {
    return this.child?.exitCode === null && this.child.signalCode === null;
  }
}
