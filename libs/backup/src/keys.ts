import { existsSync } from 'node:fs';
import { mkdir, open, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Database } from '#database';
import type { Settings } from '#runtime';
import { masterKeyFrom, Vault } from '#vault';
import type { Manifest } from './archive.js';

type Keys = Manifest['keys'];

/** A key that is given by a setting lives in a secret store, and is never copied out of it. */
export async function readKeys({ masterKey, dataDir }: Settings): Promise<Keys> {
  const keys: Keys = {};
  for (const name of masterKey ? [] : (['master.key', 'next-master.key'] as const))
    if (existsSync(join(dataDir, name))) keys[name] = await readFile(join(dataDir, name), 'utf8');
  return keys;
}

export async function demandFittingKey(database: Database, settings: Settings): Promise<void> {
  await Vault.open(database, await masterKeyFrom(settings));
}

/** The keys that a restore has to write. Throws if there is none, or another is in the way. */
export async function keysToPlace(keys: Keys, settings: Settings): Promise<Keys> {
  if (settings.masterKey) return {};
  const present = await readKeys(settings);
  if (!keys['master.key'] && !present['master.key'])
    throw new Error(
      'The backup does not hold the master key. Set COUNTERSIGN_MASTER_KEY to the key that was in use when it was taken.',
    );
  const missing = { ...keys };
  for (const [name, text] of Object.entries(present) as [keyof Keys, string][]) {
    if ((keys[name] ?? text).trim() !== text.trim())
      throw new Error(
        `${join(settings.dataDir, name)} is another key than the backup's. Choose a new folder with COUNTERSIGN_DATA_DIR.`,
      );
    delete missing[name];
  }
  return missing;
}

/** They are on disk before the rows that they open are committed. */
export async function placeKeys(keys: Keys, { dataDir }: Settings): Promise<void> {
  if (Object.keys(keys).length === 0) return;
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  for (const [name, text] of Object.entries(keys))
    await writeFile(join(dataDir, name), text, { flag: 'wx', mode: 0o600, flush: true });
  if (process.platform === 'win32') return;
  const folder = await open(dataDir);
  await folder.sync().finally(() => folder.close());
}

export async function removeKeys(keys: Keys, { dataDir }: Settings): Promise<void> {
  for (const name of Object.keys(keys)) await rm(join(dataDir, name), { force: true });
}
