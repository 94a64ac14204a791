import { createReadStream } from 'node:fs';
import { lstat } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { ArchiveReader, backUp, markRestored, restore, stopRestored } from '#backup';
import type { Database } from '#database';
import { homeOf } from '#event-log';
import type { Settings } from '#runtime';
import { withApplication } from '#server';
import { readSettings } from '../server/settings.js';
import { cannotRead, saveFile, tell } from '../terminal/index.js';
import { isSetUp } from './checks.js';
import { hasDatabase, placeOf, withDatabase } from './storage.js';

const TWO_STORES =
  '`backup` and `restore` do not cover a log in EventStoreDB. Use the tools of both databases, and after a restore run `countersign after-restore`. See docs/backup.md.';

export async function backUpTo(file: string, { keys }: { keys: boolean }): Promise<void> {
  const settings = readSettings();
  if (file === '-' && process.stdout.isTTY)
    throw new Error('A backup is not text. Name a file, or pipe it to a program.');
  if (file !== '-') await demandReplaceable(file);
  const save = (backup: Readable): Promise<void> =>
    file === '-' ? pipeline(backup, process.stdout) : saveFile(backup, file);
  const manifest = await withInstance(settings, async (database) => {
    if ((await homeOf(database))?.store === 'eventstore') throw new Error(TWO_STORES);
    return backUp(database, settings, keys, save);
  });
  tell(
    `Backed up as of ${manifest.takenAt}.`,
    manifest.keys['master.key']
      ? 'The backup holds the master key: whoever has it can read every credential and payload.'
      : 'The backup does not hold the master key, and cannot be restored without it.',
  );
}

/** A slip of the hand must not put a backup in the place of `master.key`, a device or a link. */
async function demandReplaceable(file: string): Promise<void> {
  const found = await lstat(file).catch(() => undefined);
  if (!found || (found.isFile() && (found.size === 0 || (await isBackup(file))))) return;
  throw new Error(
    `${file} exists and is not a backup, so it was left as it is. Name another file, or - for standard output.`,
  );
}

async function isBackup(file: string): Promise<boolean> {
  const source = createReadStream(file);
  const manifest = await new ArchiveReader(source).manifest().catch(() => undefined);
  source.destroy();
  return manifest !== undefined;
}

export async function restoreFrom(file: string): Promise<void> {
  const settings = readSettings();
  if (settings.eventstoreUrl) throw new Error(TWO_STORES);
  const archive = new ArchiveReader(file === '-' ? process.stdin : createReadStream(file));
  const manifest = await archive.manifest().catch((error: NodeJS.ErrnoException) => {
    throw error.code ? cannotRead(file, error) : error;
  });
  await withDatabase(settings, async (database) => {
    await restore(database, settings, archive, manifest);
    tell(`Restored as of ${manifest.takenAt}.`);
    await stop(settings);
  });
}

export function afterRestore(): Promise<void> {
  const settings = readSettings();
  return withInstance(settings, async (database) => {
    const reason = 'The database was restored to an earlier moment.';
    await database.transaction((client) => markRestored(client, reason));
    await stop(settings);
  });
}

async function stop(settings: Settings): Promise<void> {
  const stopped = await withApplication(settings, stopRestored);
  tell(
    stopped
      ? `Workspaces stopped: ${stopped.workspaces}. Open calls ended: ${stopped.calls}. Plans ended: ${stopped.plans}.`
      : 'A node that started meanwhile has stopped every workspace.',
    'Start the nodes. Then, in each workspace:',
    '  1. Revoke and erase again whatever was revoked or erased since. The restore has undone it.',
    '  2. Ask the vendors about each call that is outcome_unknown, and settle it. It may have run.',
    '     See `countersign calls list --status outcome_unknown` and `countersign resolve`.',
    '  3. Lift the stop. See `countersign stops` and `countersign stops lift`.',
  );
}

async function withInstance<T>(
  settings: Settings,
  work: (database: Database) => Promise<T>,
): Promise<T> {
  const where = placeOf(settings);
  const empty = new Error(`No instance is stored in ${where}. Use the server's own settings.`);
  if (!hasDatabase(settings)) throw empty;
  return withDatabase(settings, async (database) => {
    if (!(await isSetUp(database))) throw empty;
    return work(database);
  });
}
