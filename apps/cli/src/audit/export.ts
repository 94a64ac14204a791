import { pipeline } from 'node:stream/promises';
import { openClient } from '../remote/index.js';
import { saveFile } from '../terminal/index.js';
import { Progress } from './progress.js';

const NEWLINE = 10;

export interface ExportOptions {
  output?: string;
  format?: 'jsonl' | 'csv';
  from?: string;
  to?: string;
  arguments?: boolean;
}

export async function exportLog({ output, ...wanted }: ExportOptions): Promise<void> {
  const format = wanted.format ?? (output?.toLowerCase().endsWith('.csv') ? 'csv' : 'jsonl');
  const reply = await openClient().exportLog({ ...wanted, format });
  const total = Number(reply.headers.get('countersign-events'));
  const progress = new Progress('Exporting events');
  async function* counted(): AsyncGenerator<Uint8Array> {
    let lines = 0;
    try {
      for await (const chunk of reply.body as AsyncIterable<Uint8Array>) {
        for (let at = -1; (at = chunk.indexOf(NEWLINE, at + 1)) >= 0;) lines++;
        progress.show(Math.min(lines, total), total);
        yield chunk;
      }
    } catch {
      throw new Error("The export broke off. Look at the server's log, and export again.");
    }
    progress.show(total, total);
  }
  await (output ? saveFile(counted(), output) : pipeline(counted(), process.stdout)).finally(() =>
    progress.end(),
  );
}

export async function printKey(all = false): Promise<void> {
  const current = await openClient().auditKey();
  for (const { publicKey } of [current, ...(all ? current.earlier : [])])
    process.stdout.write(publicKey);
}
