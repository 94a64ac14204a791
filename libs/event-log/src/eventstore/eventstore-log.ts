import type { Cluster, Database } from '#database';
import type { Event } from '#policy';
import { throwLogUnavailable, shareRuns } from '#runtime';
import { BaseLog } from '../base-log.js';
import type { Append, Appended, LogRange, Recorded } from '../event-log.js';
import { endOf } from './log-index.js';
import { lacks, type LogStream } from './log-stream.js';
import { readIndexed } from './reader.js';
import { endsWrite, MAX_WRITE_BYTES, sizeOf } from './records.js';
import { Writer } from './writer.js';

const MAX_ATTACHED_BYTES = 16 * 1024 * 1024;

interface Queued {
  append: Append;
  resolve(appended: Appended): void;
  reject(error: unknown): void;
}

/** Events live in EventStoreDB. Their index, attachments and markers live in PostgreSQL. */
export class EventStoreLog extends BaseLog {
  readonly writer: Writer;
  private readonly queue: Queued[] = [];
  private readonly flush = shareRuns(() => this.writeQueue());
  private readonly sharedHead = shareRuns(() => this.findHead().catch(throwLogUnavailable));

  constructor(
    database: Database,
    cluster: Cluster,
    private readonly stream: LogStream,
  ) {
    super(database, cluster);
    this.writer = new Writer(database, stream);
  }

  protected write(append: Append): Promise<Appended> {
    return new Promise((resolve, reject) => {
      this.queue.push({ append, resolve, reject });
      void this.flush();
    });
  }

  async read<E extends Event>(
    stream: string,
    afterVersion = 0,
    limit?: number,
  ): Promise<Recorded<E>[]> {
    // Or a command could find nothing to do, and be undone by a write whose reply was lost.
    await this.head();
    const where = 'where stream = $1 and version > $2 order by version limit $3';
    return this.find(where, stream, afterVersion, limit);
  }

  readStreams<E extends Event>(streams: readonly string[]): Promise<Recorded<E>[]> {
    return this.find('where stream = any ($1) order by stream, version', streams);
  }

  readAll({ after, limit, workspace }: LogRange): Promise<Recorded[]> {
    if (!workspace)
      return this.find('where i.position > $1 order by i.position limit $2', after, limit);
    const where = `where (workspace, i.position) > ($1, $2) and workspace <= $1
      order by workspace, i.position limit $3`;
    return this.find(where, workspace, after, limit);
  }

  head(): Promise<number> {
    return this.sharedHead();
  }

  private find<E extends Event>(where: string, ...values: unknown[]): Promise<Recorded<E>[]> {
    const found = readIndexed(this.database, this.stream, where, values);
    return found.catch(throwLogUnavailable) as Promise<Recorded<E>[]>;
  }

  /** Followers ask for the head all the time, so this is where a dead node's last write is found. */
  private async findHead(): Promise<number> {
    const { position, revision } = await endOf(this.database.pool);
    const last = await this.stream.last();
    if (!last || last.revision < revision) throw lacks(this.stream, position);
    if (Number(last.revision) === revision || !endsWrite(last)) return position;
    return (await this.writer.catchUp(Number(last.revision))).position;
  }

  /** Appends that arrive together, or while a write is under way, share the next write. */
  private async writeQueue(): Promise<void> {
    while (this.queue.length > 0) {
      const batch = this.takeBatch();
      try {
        const results = await this.writer
          .append(batch.map(({ append }) => append))
          .catch(throwLogUnavailable);
        for (const [index, queued] of batch.entries()) queued.resolve(results[index]!);
      } catch (error) {
        // Those behind it would each wait as long for the same answer.
        for (const queued of [...batch, ...this.queue.splice(0)]) queued.reject(error);
      }
    }
  }

  private takeBatch(): Queued[] {
    let bytes = 0;
    let attachedBytes = 0;
    const over = this.queue.findIndex(({ append: { events, attachments = [] } }) => {
      bytes += sizeOf(events);
      for (const { sealed } of attachments) attachedBytes += sealed.length;
      return bytes > MAX_WRITE_BYTES || attachedBytes > MAX_ATTACHED_BYTES;
    });
    return this.queue.splice(0, over < 0 ? this.queue.length : Math.max(over, 1));
  }
}

/** The cause may name the server, so it goes to the operator and not to the caller. */
