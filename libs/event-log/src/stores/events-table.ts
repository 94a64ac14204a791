import type pg from 'pg';
import { binaryArray, type Database } from '#database';
import type { Recorded } from '../event-log.js';

/** Adds another store's next events as they are, with their positions and times. */
export async function receiveEvents(database: Database, events: Recorded[]): Promise<void> {
  const bodies = events.map(({ schemaVersion, actor, data }) =>
    JSON.stringify([schemaVersion, actor, data]),
  );
  await database.query(
    `insert into events (position, at, workspace, version, stream, type, body)
     select * from unnest($1::bigint[], $2::timestamptz[], $3::uuid[], $4::integer[], $5::text[],
       $6::text[], $7::bytea[])`,
    ...(['position', 'at', 'workspace', 'version', 'stream', 'type'] as const).map((field) =>
      events.map((event) => event[field]),
    ),
    binaryArray('bytea', bodies),
  );
}

/** Waits for appends under way, and fails every later one. Returns the last position. */
export async function closeEvents(client: pg.PoolClient): Promise<number> {
  await client.query(
    `alter table events drop constraint if exists log_has_moved,
       add constraint log_has_moved check (false) not valid`,
  );
  const { rows } = await client.query<{ max: string | null }>('select max(position) from events');
  return Number(rows[0]!.max);
}

export async function reopenEvents(database: Database): Promise<void> {
  await database.query('alter table events drop constraint if exists log_has_moved');
}
