import type { Cluster, Database } from '#database';
import type { Event } from '#policy';
import { throwLogUnavailable } from '#runtime';
import { BaseLog } from '../base-log.js';
import type { Append, Appended, LogRange, Recorded } from '../event-log.js';
import { Appender } from './appender.js';
import { Tail } from './tail.js';

const APPEND_TIMEOUT_MS = 30_000;
const SELECT = `select position::float8, date_part('epoch', at) * 1000, workspace, stream, version,
  type, convert_from(body, 'UTF8') from events`;
type Row = [number, number, string, string, number, string, string];

export class PostgresEventLog extends BaseLog {
  private readonly small: Appender;
  /** Apart, so that small appends do not wait while large attachments are stored. */
  private readonly large: Appender;
  private readonly tail = new Tail();

  constructor(database: Database, cluster: Cluster) {
    super(database, cluster);
    const pool = database.newLogPool(
      { max: 2, pipeline: true, idleTimeoutMillis: 0, query_timeout: APPEND_TIMEOUT_MS },
      // Plans are made once, maybe while the tables are empty, so they are held to the indexes.
      `set plan_cache_mode = force_generic_plan; set jit = off;
       set enable_seqscan = off; set enable_bitmapscan = off`,
    );
    this.small = new Appender(pool, this.tail);
    this.large = new Appender(pool, this.tail);
  }

  protected write(append: Append, isLarge: boolean): Promise<Appended> {
    return (isLarge ? this.large : this.small).append(append);
  }

  read<E extends Event>(stream: string, afterVersion = 0, limit?: number): Promise<Recorded<E>[]> {
    return this.select('where stream = $1 and version > $2 order by version limit $3', [
      stream,
      afterVersion,
      limit,
    ]);
  }

  readStreams<E extends Event>(streams: readonly string[]): Promise<Recorded<E>[]> {
    return this.select('where stream = any ($1) order by stream, version', [streams]);
  }

  async readAll({ after, limit, workspace }: LogRange): Promise<Recorded[]> {
    const recent = workspace ? undefined : this.tail.read(after, limit);
    if (recent) return recent;
    // A row comparison, so that only the workspace's own index can serve the order.
    return workspace
      ? this.select(
          `where (workspace, events.position) > ($1, $2) and workspace <= $1
           order by workspace, events.position limit $3`,
          [workspace, after, limit],
        )
      : this.select('where events.position > $1 order by events.position limit $2', [after, limit]);
  }

  async head(): Promise<number> {
    const [row] = await this.database
      .query<{ head: string | null }>('select max(position) as head from events')
      .catch(throwLogUnavailable);
    return Number(row?.head);
  }

  private async select<E extends Event>(where: string, values: unknown[]): Promise<Recorded<E>[]> {
    const text = `${SELECT} ${where}`;
    const { rows } = await this.database.pool
      .query<Row>({ text, values, rowMode: 'array' })
      .catch(throwLogUnavailable);
    return rows.map(([position, atMs, workspace, stream, version, type, body]) => {
      const [schemaVersion, actor, data] = JSON.parse(body) as [number, string, object];
      const at = new Date(Math.round(atMs));
      return { position, workspace, stream, version, type, schemaVersion, at, actor, data };
    }) as Recorded<E>[];
  }
}
