import type pg from 'pg';
import type { Append, Appended } from '../event-log.js';
import { logUnavailable } from '../unavailable.js';
import { AppendStatement } from './append-statement.js';
import { Batch } from './batch.js';
import type { Tail } from './tail.js';

const MAX_BATCH_APPENDS = 1000;
const MAX_BATCH_BYTES = 16 * 1024 * 1024;

interface Queued {
  append: Append;
  resolve(appended: Appended): void;
  reject(error: unknown): void;
}

/** Appends that arrive together, or while a commit is under way, share one statement and commit. */
export class Appender {
  private queue: Queued[] = [];
  private writers = 0;

  constructor(
    private readonly pool: pg.Pool,
    private readonly tail: Tail,
    private readonly maxWriters: number,
  ) {}

  append(append: Append): Promise<Appended> {
    return new Promise((resolve, reject) => {
      this.queue.push({ append, resolve, reject });
      this.schedule();
    });
  }

  private schedule(): void {
    if (this.writers >= this.maxWriters || this.queue.length === 0) return;
    this.writers++;
    setImmediate(() => void this.flush());
  }

  /** Each batch is sent before the callers of the last one go on, so PostgreSQL works beside them. */
  private async flush(): Promise<void> {
    let batch: Queued[] = [];
    let client: pg.PoolClient | undefined;
    try {
      client = await this.pool.connect();
      while ((batch = this.takeBatch()).length > 0) {
        const sent = new Batch(batch.map(({ append }) => append));
        this.settle(batch, sent, (await write(client, sent)).split(','));
      }
      client.release();
    } catch (err) {
      client?.release(true);
      const refusal = logUnavailable(err);
      for (const queued of client ? batch : this.queue.splice(0)) queued.reject(refusal);
    }
    this.writers--;
    this.schedule();
  }

  /** Conditions are checked before anything is written, so no append may rest on an earlier one. */
  private takeBatch(): Queued[] {
    const batch: Queued[] = [];
    const later: Queued[] = [];
    const touched = new Set<string | undefined>();
    let bytes = 0;
    for (const queued of this.queue) {
      const { stream, guard, unlessMarked, marker, attachments = [] } = queued.append;
      const isFull = batch.length >= MAX_BATCH_APPENDS || bytes >= MAX_BATCH_BYTES;
      if (
        isFull ||
        touched.has(stream) ||
        touched.has(guard?.stream) ||
        touched.has(unlessMarked?.key)
      ) {
        later.push(queued);
        continue;
      }
      batch.push(queued);
      touched.add(stream);
      if (marker?.change === 'set' && !marker.holder) touched.add(marker.key);
      for (const { sealed } of attachments) bytes += sealed.length;
    }
    this.queue = later;
    return batch;
  }

  /** After a conflict nothing has been written, and the other appends go first in the next batch. */
  private settle(queued: Queued[], batch: Batch, [head, ...numbers]: string[]): void {
    if (head === 'failed') {
      const failed = new Set(numbers.map(Number));
      const again = queued.filter((one, index) => {
        const conflict = batch.conflictAt(index, failed);
        if (conflict) one.resolve({ conflict });
        return !conflict;
      });
      this.queue = again.concat(this.queue);
      return;
    }
    const at = new Date(Number(numbers[0]));
    let position = Number(head);
    this.tail.add(position, at, batch.written);
    for (const one of queued) one.resolve({ at, position: (position += one.append.events.length) });
  }
}

function write(client: pg.PoolClient, { parameters }: Batch): Promise<string> {
  return new Promise((resolve, reject) => {
    client.query(
      new AppendStatement(parameters, (error, reply) => (error ? reject(error) : resolve(reply))),
    );
  });
}
