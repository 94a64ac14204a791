import type pg from 'pg';
import { MigrationExecutor, type QueryRunner } from 'typeorm';
import { takeLock, type Database } from '#database';
import { RELEASE, type Settings } from '#runtime';
import type { ArchiveReader, Manifest } from './archive.js';
import { demandFittingKey, keysToPlace, placeKeys, removeKeys } from './keys.js';
import { markRestored } from './mark.js';
import { listTables, loadTables, UNHURRIED } from './tables.js';

export { ArchiveReader } from './archive.js';

/** Makes the tables, fills them and marks them as restored in one transaction, or does nothing. */
export async function restore(
  database: Database,
  settings: Settings,
  archive: ArchiveReader,
  manifest: Manifest,
): Promise<void> {
  const runner = database.orm.createQueryRunner();
  const client = (await runner.connect()) as pg.PoolClient;
  try {
    await runner.startTransaction();
    await client.query(UNHURRIED);
    // A node that starts meanwhile waits here, as it would for a migration.
    await takeLock(client, 'migrations');
    await demandEmpty(client, settings);
    const keys = await keysToPlace(manifest.keys, settings);
    try {
      await migrateTo(manifest, runner);
      await loadTables(client, manifest, () => archive.part());
    } finally {
      // Damage shows first as some error of PostgreSQL's. The checksum tells which it was.
      await archive.end();
    }
    await markRestored(client, `Restored from a backup of ${manifest.takenAt}.`);
    await placeKeys(keys, settings);
    try {
      // The vault must see rows that only this transaction has yet.
      const uncommitted = Object.create(database, { pool: { value: client } }) as Database;
      await demandFittingKey(uncommitted, settings);
    } catch (error) {
      await removeKeys(keys, settings);
      throw error;
    }
    await runner.commitTransaction();
  } finally {
    // The caller closes the connection, which rolls back whatever state it is in.
    await runner.release();
  }
}

async function demandEmpty(client: pg.ClientBase, { databaseUrl }: Settings): Promise<void> {
  if ((await listTables(client)).length === 0) return;
  const advice = databaseUrl
    ? 'Create a new one, and name it in COUNTERSIGN_DATABASE_URL'
    : 'Choose a new folder with COUNTERSIGN_DATA_DIR';
  throw new Error(`The database is not empty. ${advice}. Nothing was changed.`);
}

/** The tables as the backup's release had them. Later migrations run once they are filled. */
async function migrateTo({ migrations, release }: Manifest, runner: QueryRunner): Promise<void> {
  const executor = new MigrationExecutor(runner.dataSource, runner);
  const known = await executor.getPendingMigrations();
  for (const name of migrations) {
    const migration = known.find((one) => one.name === name);
    if (!migration)
      throw new Error(
        `The backup has tables that this release (${RELEASE}) does not know. Restore it with ${release} or later.`,
      );
    await executor.executeMigration(migration);
  }
}
