import type pg from 'pg';

/**
 * A table that exists only between a restore and its stops. It is committed with the restored rows,
 * and a node that finds it sets the stops before it does anything else.
 */
export const RESTORE_MARK = 'restored';

/** `reason` is what members will read on the stop. */
export async function markRestored(client: pg.ClientBase, reason: string): Promise<void> {
  await client.query(`create table if not exists ${RESTORE_MARK} (reason text not null)`);
  await client.query(`insert into ${RESTORE_MARK} values ($1)`, [reason]);
}

export async function readMark(client: pg.ClientBase): Promise<string | undefined> {
  const found = await client.query(
    'select from pg_tables where schemaname = current_schema() and tablename = $1',
    [RESTORE_MARK],
  );
  if (found.rowCount === 0) return undefined;
  const { rows } = await client.query<{ reason: string }>(`select reason from ${RESTORE_MARK}`);
  return rows[0]?.reason;
}
