import type { Readable } from 'node:stream';
import type { Database } from '#database';
import { RELEASE, type Settings } from '#runtime';
import { writeArchive, type Manifest } from './archive.js';
import { demandFittingKey, readKeys } from './keys.js';
import { beginSnapshot, rowsOf } from './tables.js';

/** Hands `save` the instance as of one moment, while its nodes go on. It writes nothing there. */
export async function backUp(
  database: Database,
  settings: Settings,
  withKeys: boolean,
  save: (backup: Readable) => Promise<void>,
): Promise<Manifest> {
  const client = await database.pool.connect();
  try {
    // Neither a migration nor a rotation may fall between reading the keys and the snapshot.
    const manifest = await database.locked('migrations', () =>
      database.locked('master-key', async () => {
        if (withKeys) await demandFittingKey(database, settings);
        const keys = withKeys ? await readKeys(settings) : {};
        return { release: RELEASE, keys, ...(await beginSnapshot(client)) };
      }),
    );
    await save(writeArchive(manifest, (table) => rowsOf(client, table)));
    return manifest;
  } finally {
    client.release(true);
  }
}
