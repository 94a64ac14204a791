import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { DataSource } from 'typeorm';
import { MIGRATIONS } from '../../../dist/libs/database/src/migrations/index.js';
import { createDatabase, sql } from '../../support/database.js';
import { parseLines } from '../fixture.js';

/** Tables that only a data set's backup holds, so that its rows show a rebuild from the log. */
export const READ_MODELS = ['checkpoints', 'calls', 'call_hours', 'call_totals', 'plans', 'acts'];

/** Tables that no release reads as an earlier one left them. */
export const UNKEPT = [
  // A data set names its migrations, and they are run.
  'migrations',
  // What a running node keeps about itself.
  'nodes',
  'master_key_holders',
  // Used only by the very code that made them.
  'snapshots',
  // Filled in from EventStoreDB's records at a start, and emptied as each write ends.
  'eventstore_index',
  'eventstore_staged',
];

/** One folder, such as v1: what an instance of that time stored, exported and answered. */
export class DataSet {
  static all() {
    const names = readdirSync(new URL('.', import.meta.url)).filter((name) => /^v\d+$/.test(name));
    return names.map((name) => new DataSet(name));
  }

  constructor(name) {
    this.name = name;
    this.folder = fileURLToPath(new URL(name, import.meta.url));
    this.backup = join(this.folder, 'instance.backup');
  }

  readText(name) {
    return readFileSync(join(this.folder, `${name}.jsonl`), 'utf8');
  }

  read(name) {
    return parseLines(this.readText(name));
  }

  get events() {
    return this.read('export').filter(({ type }) => type !== 'Checkpoint');
  }

  writeText(name, text) {
    writeFileSync(join(this.folder, `${name}.jsonl`), text);
  }

  write(name, values) {
    this.writeText(name, values.map((value) => `${JSON.stringify(value)}\n`).join(''));
  }
}

export async function tablesOf(url) {
  const tables = await sql(
    url,
    "select tablename from pg_tables where schemaname = 'public' order by 1",
  );
  return tables.map(({ tablename }) => tablename);
}

/** Each row as `[table, row]`. */
export async function rowsOf(url) {
  const rows = [];
  for (const table of await tablesOf(url))
    if (![...READ_MODELS, ...UNKEPT].includes(table))
      for (const { row } of await sql(url, `select to_json(t) as row from ${table} t`))
        rows.push([table, row]);
  return rows;
}

/** A database as the release that had these migrations left it. Later ones run when it is opened. */
export async function restore(migrationNames, rows) {
  const url = await createDatabase();
  const migrations = MIGRATIONS.filter((Migration) =>
    migrationNames.includes(new Migration().name),
  );
  const orm = await new DataSource({
    type: 'postgres',
    extra: { connectionString: url },
    migrations,
  }).initialize();
  try {
    await orm.runMigrations();
    for (const [table, row] of rows) {
      const columns = Object.keys(row)
        .map((name) => `"${name}"`)
        .join();
      await orm.query(
        `insert into ${table} (${columns}) select ${columns} from json_populate_record(null::${table}, $1)`,
        [JSON.stringify(row)],
      );
    }
  } finally {
    await orm.destroy();
  }
  return url;
}
