import { isUtf8 } from 'node:buffer';
import { createReadStream, createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { getSystemErrorMap } from 'node:util';

const MIB = 1024 * 1024;

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'you are not allowed to',
};

/** A UTF-8 file without its byte order mark. `-` is standard input. */
export async function readText(file: string, limitMiB: number): Promise<string> {
  const name = file === '-' ? 'Standard input' : file;
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of file === '-' ? process.stdin : createReadStream(file)) {
      bytes += (chunk as Buffer).length;
      if (bytes > limitMiB * MIB) throw new Error(`it is larger than ${limitMiB} MiB`);
      chunks.push(chunk as Buffer);
    }
  } catch (error) {
    throw cannotRead(name, error as Error);
  }
  const content = Buffer.concat(chunks);
  if (!isUtf8(content) || content.includes(0))
    throw new Error(`${name} is not UTF-8 text. Save it again with the encoding UTF-8.`);
  return new TextDecoder().decode(content);
}

export function cannotRead(name: string, { code = '', message }: NodeJS.ErrnoException): Error {
  return new Error(`${name} cannot be read: ${CAUSES[code] ?? message}.`);
}

/** Only its owner can read it. A failure leaves no file, and never replaces an earlier one. */
export async function saveFile(chunks: AsyncIterable<Uint8Array>, file: string): Promise<void> {
  const draft = `${file}.${process.pid}.partial`;
  try {
    await pipeline(chunks, createWriteStream(draft, { flags: 'wx', mode: 0o600, flush: true }));
    await rename(draft, file);
  } catch (error) {
    const [, reason] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
    if (!reason) throw error;
    throw new Error(`${file} cannot be written: ${reason}.`, { cause: error });
  } finally {
    await rm(draft, { force: true });
  }
}
