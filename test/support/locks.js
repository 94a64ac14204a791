import pg from 'pg';
import { sql } from './database.js';
import { eventually } from './eventually.js';

/** Keeps every append waiting, until the returned client ends. */
export async function holdLog(url) {
  const holder = new pg.Client(url);
  await holder.connect();
  await holder.query('select pg_advisory_lock(7262001)');
  return holder;
}

/** Waits until a session holds the lock of this name, and ends that session. */
export function cutLock(url, name) {
  const cut = `select pg_terminate_backend(pid, 5000) from pg_locks
    where locktype = 'advisory' and granted
      and database = (select oid from pg_database where datname = current_database())
      and (classid::bigint << 32 | objid::bigint) = hashtextextended($1, 0)`;
  return eventually(async () => expect(await sql(url, cut, [name])).toHaveLength(1));
}

/** Waits until so many sessions wait for a lock. */
export function lockWaits(url, count) {
  const waiting = `select from pg_stat_activity
    where wait_event_type = 'Lock' and datname = current_database()`;
  return eventually(async () => expect(await sql(url, waiting)).toHaveLength(count));
}
