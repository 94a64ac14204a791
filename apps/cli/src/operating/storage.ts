import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Database, startEmbeddedPostgres } from '#database';
import type { Settings } from '#runtime';

/** False only for an embedded database that has not been made yet. */
export function hasDatabase({ databaseUrl, dataDir }: Settings): boolean {
  return databaseUrl !== undefined || existsSync(join(dataDir, 'postgres'));
}

/** For messages. A database's address is left out, because it may hold a password. */
export function placeOf({ databaseUrl, dataDir }: Settings): string {
  return databaseUrl ? 'this database' : dataDir;
}

/** The database as it is, with nothing migrated. An embedded one is joined, or started for it. */
export async function withDatabase<T>(
  { databaseUrl, dataDir }: Settings,
  work: (database: Database) => Promise<T>,
): Promise<T> {
  const server = databaseUrl
    ? { url: databaseUrl, stop: undefined }
    : await startEmbeddedPostgres(dataDir);
  try {
    const database = await Database.connect(server.url, []);
    return await work(database).finally(() => database.close());
  } finally {
    await server.stop?.();
  }
}
