// Adds new migrations to migrations.json, and never changes one that is there. After a build:
//   node test/audit/stored/record-migrations.js
import { writeFileSync } from 'node:fs';
import { migrationHashes, RECORD, recordedHashes } from './migration-hashes.js';

const hashes = recordedHashes();
for (const [name, hash] of Object.entries(await migrationHashes())) hashes[name] ??= hash;
writeFileSync(RECORD, `${JSON.stringify(hashes, null, 2)}\n`);
