import type pg from 'pg';
import { logUnavailable } from '#runtime';
import type { Append, Appended } from '../event-log.js';
import { Batch } from './batch.js';
import { Pipe } from './pipe.js';
import type { Tail } from './tail.js';

/** So many go at once, and PostgreSQL works on them while this process makes the next batch. */
const ENOUGH_APPENDS = 12;
const MAX_UNDER_WAY = 2;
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
  private pipe?: Pipe;
  private isScheduled = false;

  constructor(
    private readonly pool: pg.Pool,
    private readonly tail: Tail,
  ) {}

  append(append: Append): Promise<Appended> {
    return new Promise((resolve, reject) => {
      this.queue.push({ append, resolve, reject });
      this.schedule();
    });
  }

  private get mayWrite(): boolean {
    return this.queue.length > 0 && (this.pipe?.underWay ?? 0) < MAX_UNDER_WAY;
  }

  private schedule(): void {
    if (this.queue.length >= ENOUGH_APPENDS) void this.write();
    if (this.isScheduled || !this.mayWrite) return;
    this.isScheduled = true;
    setImmediate(() => void this.flush());
  }

  private async flush(): Promise<void> {
    try {
      if (!this.pipe?.isOpen) this.pipe = new Pipe(await this.pool.connect());
    } catch (error) {
      rejectAll(this.queue.splice(0), error);
    }
    this.isScheduled = false;
    await this.write();
  }

  private async write(): Promise<void> {
    if (!this.pipe?.isOpen || !this.mayWrite) return;
    const queued = this.takeBatch();
    try {
      const batch = new Batch(queued.map(({ append }) => append));
      this.settle(queued, batch, (await this.pipe.send(batch.parameters)).split(','));
    } catch (error) {
      rejectAll(queued, error);
    }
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
    this.tail.add(position, at, batch.columns);
    for (const one of queued) one.resolve({ at, position: (position += one.append.events.length) });
  }
}

function rejectAll(queued: Queued[], error: unknown): void {
  const refusal = logUnavailable(error);
  for (const one of queued) one.reject(refusal);
}
