import { setTimeout as sleep } from 'node:timers/promises';
import type pg from 'pg';
import type { Database } from '#database';
import { Routine, shareRuns } from '#runtime';
import type { EventLog, Recorded } from './event-log.js';
import { Pace } from './pace.js';

const PAUSE_MS = 250;
const MAX_READER_WAIT_MS = 1000;

/** A read model: tables that hold nothing but what the log says. */
export interface Projection {
  name: string;
  tables: string[];
  project(events: Recorded[], client: pg.PoolClient): Promise<void>;
}

/** Feeds the log to a projection. A batch and its checkpoint share a transaction, on any node. */
export class Subscription {
  private readonly routine: Routine;
  private readonly pace = new Pace();

  /** Resolves once the read model shows everything that was in the log before this call. */
  readonly catchUp = shareRuns(() => this.follow());

  constructor(
    private readonly log: EventLog,
    private readonly database: Database,
    private readonly projection: Projection,
  ) {
    this.routine = new Routine(`update the ${projection.name}`, PAUSE_MS, this.catchUp);
  }

  /** For readers: up to date as a rule, but a long replay does not keep them waiting. */
  async catchUpBriefly(): Promise<void> {
    await Promise.race([this.catchUp(), sleep(MAX_READER_WAIT_MS, undefined, { ref: false })]);
  }

  start(): void {
    this.routine.start();
  }

  stop(): Promise<void> {
    return this.routine.stop();
  }

  /** Empties the read model and replays the log. If interrupted, any node carries on from there. */
  async rebuild(onProgress?: (position: number, head: number) => void): Promise<void> {
    const { name, tables } = this.projection;
    await this.database.locked(name, async (client) => {
      await client.query(`truncate ${tables.join()}`);
      await client.query('delete from checkpoints where projection = $1', [name]);
    });
    await this.follow(onProgress);
  }

  private async follow(onProgress?: (position: number, head: number) => void): Promise<void> {
    let [head, position] = await Promise.all([
      this.log.head(),
      this.checkpoint(this.database.pool),
    ]);
    const limit = this.pace.pageAt(head);
    while (position < head) {
      position = await this.database.locked(this.projection.name, (client) =>
        this.step(client, limit),
      );
      onProgress?.(position, head);
    }
  }

  private async step(client: pg.PoolClient, limit: number): Promise<number> {
    const after = await this.checkpoint(client);
    const events = await this.log.readAll({ after, limit });
    const position = events.at(-1)?.position;
    if (position === undefined) return after;
    await this.projection.project(events, client);
    // Losing this commit in a crash loses nothing: the batch is simply projected again.
    await client.query(
      `insert into checkpoints values ($1, $2)
       on conflict (projection) do update set position = excluded.position
       returning set_config('synchronous_commit', 'off', true)`,
      [this.projection.name, position],
    );
    return position;
  }

  private async checkpoint(client: pg.Pool | pg.PoolClient): Promise<number> {
    const { rows } = await client.query<{ position: string }>(
      'select position from checkpoints where projection = $1',
      [this.projection.name],
    );
    return Number(rows[0]?.position ?? 0);
  }
}
