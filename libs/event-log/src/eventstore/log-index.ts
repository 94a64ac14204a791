import type pg from 'pg';
import { binaryArray } from '#database';
import type { Attachment } from '../event-log.js';
import type { Located, Stored } from './records.js';

export type Sql = pg.Pool | pg.PoolClient;

/** The last event that the index knows. The record at revision 0 only names the log. */
export interface End {
  position: number;
  revision: number;
  write: string | null;
  /** The time for the next event, which is never before the last one's. */
  now: Date;
  /** The log has not been moved to PostgreSQL. */
  isHome: boolean;
}

export interface NewMarker {
  stream: string;
  key: string;
  holder?: string;
}

/** What a write keeps out of EventStoreDB, where nothing can be erased. */
export interface Staged {
  attachments: Attachment[];
  markers: NewMarker[];
}

export async function endOf(sql: Sql): Promise<End> {
  const { rows } = await sql.query<End>(
    `select coalesce(position, 0)::float8 as position, write,
       coalesce(last_revision, 0)::float8 as revision,
       greatest(at, date_trunc('milliseconds', clock_timestamp())) as now,
       store is not distinct from 'eventstore' as "isHome"
     from log_home left join (
       select * from eventstore_index order by position desc limit 1) last on true`,
  );
  return rows[0]!;
}

/** Durable before its events are, and out of sight until they are indexed. */
export async function stage(
  pool: pg.Pool,
  write: string,
  revision: number,
  { attachments, markers }: Staged,
): Promise<void> {
  if (attachments.length + markers.length === 0) return;
  const bodies = attachments.map(({ sealed }) => sealed);
  await pool.query('insert into eventstore_staged values ($1, $2, $3, $4, $5, $6, $7)', [
    write,
    revision,
    attachments.map(({ id }) => id),
    binaryArray('bytea', bodies),
    markers.map(({ stream }) => stream),
    markers.map(({ key }) => key),
    markers.map(({ holder }) => holder),
  ]);
}

/** Makes events readable, with what was staged for them. Whatever lost their revisions is dropped. */
export async function addToIndex(client: pg.PoolClient, located: Located[]): Promise<void> {
  if (located.length === 0) return;
  const rows = located.map(({ event: { position, at, version, stream, workspace }, ...place }) => ({
    position,
    first_revision: place.first,
    last_revision: place.last,
    at,
    write: place.write,
    version,
    stream,
    workspace,
  }));
  await client.query(
    `with indexed as (
       insert into eventstore_index
       select * from json_populate_recordset(null::eventstore_index, $1) returning write
     ), settled as (
       delete from eventstore_staged where revision <= $2 returning *
     ), won as (
       select * from settled where write in (select write from indexed)
     ), attached as (
       insert into attachments
       select a.* from won, unnest(attachment_ids, attachment_bodies) a on conflict do nothing
     )
     insert into markers
     select m.* from won, unnest(marked_streams, marked_keys, marked_holders) m
     on conflict do nothing`,
    [JSON.stringify(rows), located.at(-1)!.last],
  );
  await changeMarkers(
    client,
    located.map(({ event }) => event),
  );
}

async function changeMarkers(client: pg.PoolClient, events: Stored[]): Promise<void> {
  const released = new Map<string, Date | null>();
  const cleared: string[] = [];
  for (const { stream, at, marker } of events) {
    if (marker?.change === 'clear') cleared.push(stream);
    if (marker?.change !== 'release') continue;
    const { forSeconds } = marker;
    released.set(stream, forSeconds ? new Date(Date.parse(at) + forSeconds * 1000) : null);
  }
  if (released.size > 0)
    await client.query(
      `update markers m set holder = null, until = r.until
       from unnest($1::text[], $2::timestamptz[]) r(stream, until) where m.stream = r.stream`,
      [[...released.keys()], [...released.values()]],
    );
  if (cleared.length > 0)
    await client.query('delete from markers where stream = any ($1)', [cleared]);
}
