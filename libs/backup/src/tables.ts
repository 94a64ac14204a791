import { pipeline } from 'node:stream/promises';
import pg from 'pg';
import copy from 'pg-copy-streams';
import { RESTORE_MARK } from './mark.js';
import type { Manifest, Table } from './archive.js';

// Tables are found in the catalog, so a migration needs nothing here. The queue has a schema of
// its own, and stays out: its jobs only point into the log.

const quoted = pg.escapeIdentifier;
const listOf = (names: string[]): string => names.map(quoted).join();

/** All but TypeORM's list of migrations, which a restore makes by running them. */
export async function listTables(client: pg.ClientBase): Promise<Table[]> {
  const { rows } = await client.query<Table>(
    `select relname as name, array(
       select attname::text from pg_attribute
       where attrelid = t.oid and attnum > 0 and not attisdropped and attgenerated = ''
       order by attnum) as columns
     from pg_class t
     where relnamespace = current_schema()::regnamespace and relkind in ('r', 'p')
       and not relispartition and relname not in ('migrations', $1)
       and not exists (select from pg_depend where objid = t.oid and deptype = 'e')
     order by relname`,
    [RESTORE_MARK],
  );
  return rows;
}

/** Opens a transaction that sees every table as of one moment, and holds up no call. */
export async function beginSnapshot(
  client: pg.ClientBase,
): Promise<Pick<Manifest, 'takenAt' | 'migrations' | 'tables' | 'sequences'>> {
  const tables = await listTables(client);
  // Locked before the snapshot is taken, or a table that a rebuild truncates would look empty.
  await client.query(
    `begin isolation level repeatable read read only; ${UNHURRIED};
     lock ${listOf(tables.map(({ name }) => name))} in access share mode`,
  );
  const { rows } = await client.query<{ at: Date; migrations: string[] }>(
    'select clock_timestamp() as at, array(select name::text from migrations order by id) as migrations',
  );
  const sequences = await client.query<Manifest['sequences'][number]>(
    `select sequencename as name, last_value as value from pg_sequences
     where schemaname = current_schema() and last_value is not null
       and sequencename <> 'migrations_id_seq'`,
  );
  const { at, migrations } = rows[0]!;
  return { takenAt: at.toISOString(), migrations, tables, sequences: sequences.rows };
}

/**
 * A server's time limits are meant for requests, and a large table takes longer. Under its own name
 * the session is not taken for a stalled node, whose locks the others would break.
 */
export const UNHURRIED = `set local statement_timeout = 0;
  set local idle_in_transaction_session_timeout = 0;
  set local application_name = 'countersign backup'`;

export function rowsOf(client: pg.ClientBase, { name, columns }: Table): AsyncIterable<Buffer> {
  return client.query(
    copy.to(`copy (select ${listOf(columns)} from ${quoted(name)}) to stdout (format binary)`),
  );
}

/** Fills tables that migrations have just made, in the caller's transaction. */
export async function loadTables(
  client: pg.ClientBase,
  { tables, sequences }: Manifest,
  nextRows: () => AsyncIterable<Buffer>,
): Promise<void> {
  const { rows: foreignKeys } = await client.query<{ drop: string; add: string }>(
    `select format('alter table %s drop constraint %I', conrelid::regclass, conname) as drop,
       format('alter table %s add constraint %I %s',
         conrelid::regclass, conname, pg_get_constraintdef(oid)) as add
     from pg_constraint
     where contype = 'f' and conparentid = 0 and connamespace = current_schema()::regnamespace`,
  );
  for (const { drop } of foreignKeys) await client.query(drop);
  for (const { name, columns } of tables) {
    const table = quoted(name);
    // What a trigger or a migration would add is in the backup already.
    await client.query(`alter table ${table} disable trigger user; truncate ${table}`);
    await pipeline(
      nextRows(),
      client.query(copy.from(`copy ${table} (${listOf(columns)}) from stdin (format binary)`)),
    );
    await client.query(`alter table ${table} enable trigger user; analyze ${table}`);
  }
  for (const { add } of foreignKeys) await client.query(add);
  for (const { name, value } of sequences)
    await client.query('select setval($1, $2)', [quoted(name), value]);
}
