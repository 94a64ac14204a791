import { hash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { MIGRATIONS } from '../../../dist/libs/database/src/migrations/index.js';

export const RECORD = new URL('migrations.json', import.meta.url);

export function recordedHashes() {
  return existsSync(RECORD) ? JSON.parse(readFileSync(RECORD, 'utf8')) : {};
}

/** The SHA-256 of each migration's SQL, by its name. */
export async function migrationHashes() {
  const hashes = {};
  for (const Migration of MIGRATIONS) {
    const migration = new Migration();
    let text = '';
    await migration.up({ query: (statements) => (text += statements) });
    hashes[migration.name] = hash('sha256', text);
  }
  return hashes;
}
