import type pg from 'pg';
import { SIGNAL_CHANNEL, takeLock, type Database } from '#database';
import { newId } from '#runtime';
import type { Append, Appended, Recorded } from '../event-log.js';
import { judge } from './judge.js';
import { addToIndex, endOf, stage, type End, type Staged } from './log-index.js';
import { lacks, type LogStream } from './log-stream.js';
import {
  Decoder,
  encode,
  endsWrite,
  MAX_WRITE_BYTES,
  sizeOf,
  toStored,
  type Located,
  type Stored,
} from './records.js';

const WRITE_LOCK = 'eventstore';
const MAX_ATTEMPTS = 5;
const PAGE_RECORDS = 500;
const QUERY_TIMEOUT_MS = 30_000;
const NOTHING_STAGED: Staged = { attachments: [], markers: [] };

/**
 * EventStoreDB has no condition across streams, so the whole log is one stream. A write is judged
 * against the index as of one revision, and appended on condition that the stream is still there.
 * That alone keeps the log right, even against a node that wakes from a pause. The lock only
 * spares nodes from racing.
 */
export class Writer {
  private readonly pool: pg.Pool;

  constructor(
    private readonly database: Database,
    private readonly stream: LogStream,
  ) {
    // One connection each for a write, its staging, and a catch-up that waits for the lock.
    this.pool = database.newLogPool({ max: 3, query_timeout: QUERY_TIMEOUT_MS });
  }

  append(appends: Append[]): Promise<Appended[]> {
    return this.attempt(async (client, end) => {
      if (!end.isHome) throw new Error('The log has been moved to PostgreSQL. Restart this node.');
      const { results, events, announced, ...staged } = await judge(client, appends, end);
      if (events.length > 0 && !(await this.write(client, end, events, staged))) return undefined;
      if (announced.length > 0)
        await client.query(`select pg_notify($1, 'stream:' || name) from unnest($2::text[]) name`, [
          SIGNAL_CHANNEL,
          announced,
        ]);
      return results;
    });
  }

  /** Adds another store's next events as they are, with their positions and times. */
  async receive(events: Recorded[]): Promise<void> {
    for (const rest = events.map(toStored); rest.length > 0;) {
      let bytes = 0;
      const over = rest.findIndex((event) => (bytes += sizeOf([event])) > MAX_WRITE_BYTES);
      const some = rest.splice(0, over < 0 ? rest.length : Math.max(over, 1));
      await this.attempt(async (client, end) => {
        const next = some.filter(({ position }) => position > end.position);
        return next.length === 0 || (await this.write(client, end, next)) || undefined;
      });
    }
  }

  /** Indexes what a node wrote up to this revision, if it died before it could. */
  catchUp(revision: number): Promise<End> {
    return this.locked(async (client) => {
      const end = await endOf(client);
      return end.revision >= revision ? end : this.adopt(client, end);
    });
  }

  /** `work` gives nothing if the stream had moved. */
  private attempt<T>(
    work: (client: pg.PoolClient, end: End) => Promise<T | undefined>,
  ): Promise<T> {
    return this.locked(async (client) => {
      let end = await endOf(client);
      for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        const done = await work(client, end);
        if (done !== undefined) return done;
        end = await this.adopt(client, await endOf(client));
      }
      throw new Error(`The stream ${this.stream.name} does not end where this database expects.`);
    });
  }

  private async write(
    client: pg.PoolClient,
    { revision }: End,
    events: Stored[],
    staged = NOTHING_STAGED,
  ): Promise<boolean> {
    const write = newId();
    const { appends, located } = encode(write, events, revision);
    await stage(this.pool, write, revision + 1, staged);
    for (const [sent, records] of appends.entries())
      if (!(await this.stream.append(revision + sent, records))) return false;
    await addToIndex(client, located);
    return true;
  }

  /** Indexes the complete writes after an end. The revision that it returns is the stream's own. */
  private async adopt(client: pg.PoolClient, { position, revision }: End): Promise<End> {
    const decoder = new Decoder();
    let unfinished: Located[] = [];
    for (let isFull = true; isFull;) {
      const records = await this.stream.read(revision + 1, PAGE_RECORDS);
      const located = records.flatMap((record) => {
        const found = decoder.read(record);
        if (found[0]?.write !== unfinished[0]?.write) unfinished = [];
        for (const one of found) unfinished.push(one);
        return endsWrite(record) ? unfinished.splice(0) : [];
      });
      for (const { event } of located)
        if (event.position !== ++position) throw lacks(this.stream, position);
      await addToIndex(client, located);
      revision = Number(records.at(-1)?.revision ?? revision);
      isFull = records.length === PAGE_RECORDS;
    }
    return { ...(await endOf(client)), revision };
  }

  private locked<T>(work: (client: pg.PoolClient) => Promise<T>): Promise<T> {
    return this.database.locked(WRITE_LOCK, work, this.pool);
  }
}

/** Keeps every writer waiting until this transaction ends. Returns the last position. */
export async function holdWriters(client: pg.PoolClient): Promise<number> {
  await takeLock(client, WRITE_LOCK);
  return (await endOf(client)).position;
}
