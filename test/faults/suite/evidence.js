import { createReadStream, createWriteStream } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';
import { runCountersign } from '../../support/countersign.js';

/** What an auditor can get from a gateway: the list of calls, the export and its verdict. */
export async function audit({ owner }, folder) {
  const [file, keyFile] = [join(folder, 'audit.jsonl'), join(folder, 'key.pem')];
  const listed = (await owner.list('/calls')).map(({ id, status }) => ({ id, status }));
  await writeFile(keyFile, (await owner.get('/audit/key')).publicKey);
  const headers = { authorization: `Bearer ${owner.token}` };
  const exported = await fetch(`${owner.origin}/v1/audit/export`, { headers });
  if (!exported.ok) throw new Error(`The export failed: ${await exported.text()}`);
  await pipeline(exported.body, createWriteStream(file));
  const verifying = runCountersign(['audit', 'verify', file, '--key', keyFile]);
  const events = [];
  for await (const line of createInterface(createReadStream(file))) {
    const { stream, version, type, at, data } = JSON.parse(line);
    if (stream) events.push({ stream, version, type, at: Date.parse(at), data });
  }
  return { listed, events, verification: await verifying };
}
