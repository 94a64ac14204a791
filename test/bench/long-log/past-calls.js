import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from '../../support/database.js';
import { eventually } from '../../support/eventually.js';
import { inParallel, range, sendMany } from '../load.js';
import { figure, print } from '../report.js';
import { heldCalls, rows, stampOf } from '../rows.js';
import { nowMs } from '../statistics.js';

const [idsKept, approvedCalls, sampleEveryMs] = [150, 20, 1000];

/** The long log, which its scenarios share. Every call in it is a real one, made at full load. */
export class PastCalls {
  count = 0;
  /** From all over the log, some of them held and approved. */
  someIds = [];
  /** Of the last growth: its `result`, `bytesPerCall` by table, `lagsMs` and `memoryMb`. */
  fullLoad;
  #countersign;
  #vendor;

  constructor(countersign, { vendor }) {
    this.#countersign = countersign;
    this.#vendor = vendor;
  }

  async growTo(total) {
    const calls = total - this.count;
    if (calls <= 0) return;
    const countersign = this.#countersign;
    // So that the node's memory is that of this load, whatever it did before.
    if (this.count > 0) await countersign.restart();
    await this.#approveSome();

    const bytesBefore = await this.#bytes();
    const samples = { lagsMs: [], memoryMb: [] };
    let [answered, isOver, latest] = [0, false, undefined];
    const send = async (session, prefix) => {
      latest = { id: stampOf(await rows.small.send(session, prefix)).id, atMs: nowMs() };
      if (answered++ % Math.ceil(calls / idsKept) === 0) this.someIds.push(latest.id);
    };
    const sample = async () => {
      for (let last; !isOver; await sleep(latest ? sampleEveryMs : 10)) {
        if (latest === last) continue;
        last = latest;
        samples.memoryMb.push(countersign.residentMb());
        samples.lagsMs.push(await this.#lagOf(last));
      }
    };
    print(`Making ${figure(calls)} calls.`);
    const load = sendMany({ ...rows.small, send }, countersign, this.#vendor, calls);
    const [result] = await Promise.all([load.finally(() => (isOver = true)), sample()]);
    this.count = total;
    await countersign.catchUp();
    const bytesPerCall = [...(await this.#bytes())].map(([table, bytes]) => ({
      table,
      bytes: (bytes - (bytesBefore.get(table) ?? 0)) / calls,
    }));
    this.fullLoad = { result, bytesPerCall, ...samples };
  }

  /** From a call's answer until the list has one as new. An id begins with its time. */
  async #lagOf({ id, atMs }) {
    for (;;) {
      const { items } = await this.#countersign.api.get('/calls?status=succeeded&limit=1');
      if (items[0]?.id.slice(0, 13) >= id.slice(0, 13)) return nowMs() - atMs;
      if (nowMs() - atMs > 300_000) throw new Error('A call never came into the list of calls.');
      await sleep(10);
    }
  }

  async #approveSome() {
    const { api, connection, prefix } = this.#countersign;
    const agent = await api.publishAgent(connection, { name: 'reviewed', waitSeconds: 0 });
    const session = await this.#countersign.as('reviewed', agent).openSession();
    await inParallel(range(approvedCalls), 1, async () => {
      const { id } = stampOf(await heldCalls.send(session, prefix));
      await api.post(`/calls/${id}/approve`);
      await eventually(async () => {
        const { status } = await api.get(`/calls/${id}`);
        if (status !== 'succeeded') throw new Error(`An approved call is ${status}.`);
      });
      this.someIds.push(id);
    });
    await session.close();
  }

  /** By table, with its indexes. */
  async #bytes() {
    const sizes = 'select relname, pg_total_relation_size(relid)::float8 from pg_stat_user_tables';
    const tables = await this.#countersign.withDatabase((url) => sql(url, sizes));
    return new Map(tables.map((table) => Object.values(table)));
  }
}
