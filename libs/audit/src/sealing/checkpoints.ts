import { Injectable } from '@nestjs/common';
import type pg from 'pg';
import { Database } from '#database';
import type { Checkpoint } from '#proof';
import type { TimeRange } from '../time-range.js';

/** The signed checkpoints, which are only ever added to. */
@Injectable()
export class Checkpoints {
  constructor(private readonly database: Database) {}

  /** Every event up to this position is sealed, whichever workspace it belongs to. */
  async sealedPosition(): Promise<number> {
    const [row] = await this.database.query<{ position: string | null }>(
      'select max(position) as position from signed_checkpoints',
    );
    return Number(row?.position);
  }

  /** In the transaction that holds the sealer's lock: a round that has lost it stores nothing. */
  async add(checkpoints: Checkpoint[], client: pg.PoolClient): Promise<void> {
    await client.query(
      `insert into signed_checkpoints
       select * from unnest($1::bigint[], $2::timestamptz[], $3::uuid[], $4::text[])`,
      [
        checkpoints.map(({ position }) => position),
        checkpoints.map(({ lastEventAt }) => lastEventAt),
        checkpoints.map(({ workspace }) => workspace),
        checkpoints.map((checkpoint) => JSON.stringify(checkpoint)),
      ],
    );
  }

  async latest(workspace: string): Promise<Checkpoint | undefined> {
    return this.lastBefore(workspace, 'infinity');
  }

  /** The last that holds nothing of the range, and the first that holds all of it. */
  async around(
    workspace: string,
    { from, to }: TimeRange,
  ): Promise<{ start?: Checkpoint; end?: Checkpoint }> {
    const start = from && (await this.lastBefore(workspace, from));
    const [end] = to
      ? await this.select(
          'workspace = $1 and last_event_at > $2 order by last_event_at, position limit 1',
          [workspace, to],
        )
      : [];
    return { start, end };
  }

  between(workspace: string, after: number, through: number): Promise<Checkpoint[]> {
    return this.select('workspace = $1 and position > $2 and position <= $3 order by position', [
      workspace,
      after,
      through,
    ]);
  }

  private async lastBefore(
    workspace: string,
    at: Date | 'infinity',
  ): Promise<Checkpoint | undefined> {
    const [last] = await this.select(
      'workspace = $1 and last_event_at < $2 order by last_event_at desc, position desc limit 1',
      [workspace, at],
    );
    return last;
  }

  private async select(where: string, values: unknown[]): Promise<Checkpoint[]> {
    const rows = await this.database.query<{ json: string }>(
      `select json from signed_checkpoints where ${where}`,
      ...values,
    );
    return rows.map(({ json }) => JSON.parse(json) as Checkpoint);
  }
}
