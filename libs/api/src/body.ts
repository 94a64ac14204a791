import type { IncomingMessage } from 'node:http';
import type { Ticket } from '#admission';
import { JsonDocument } from '#json';
import { Refusal } from '#policy';
import type { Settings } from '#runtime';

/** A parsed `{}` takes as much memory as about this many bytes of text do, with all their copies. */
const BYTES_PER_VALUE = 16;

/** A request's body as exact JSON, or nothing if it is empty. Its memory is charged to `ticket`. */
export function readBody(
  request: IncomingMessage,
  { maxRequestBytes, maxNesting }: Settings,
  ticket?: Ticket,
): Promise<JsonDocument | undefined> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const fits = (bytes: number): boolean => {
      try {
        if (bytes > maxRequestBytes) throw tooLarge(maxRequestBytes);
        ticket?.weigh(bytes);
        return true;
      } catch (error) {
        // The rest is read and dropped, so that the sender gets to read the refusal.
        request.removeAllListeners('data').removeAllListeners('end').resume();
        chunks.length = 0;
        reject(error);
        return false;
      }
    };
    if (request.destroyed) return reject(cutShort());
    request.on('error', () => reject(cutShort()));
    if (!fits(Number(request.headers['content-length'] ?? 0))) return;
    request.on('data', (chunk: Buffer) => {
      if (fits((size += chunk.length))) chunks.push(chunk);
    });
    request.on('end', () => {
      const bytes = chunks.length === 1 ? chunks[0]! : Buffer.concat(chunks, size);
      chunks.length = 0;
      try {
        const document = size > 0 ? JsonDocument.read(bytes, maxNesting) : undefined;
        if (document) ticket?.weigh(size + BYTES_PER_VALUE * document.valueCount);
        resolve(document);
      } catch (error) {
        reject(error);
      }
    });
  });
}

function tooLarge(limit: number): Refusal {
  const message = `The request is larger than the limit of ${limit} bytes (COUNTERSIGN_MAX_REQUEST_BYTES). Send less.`;
  return new Refusal('too_large', 'request_too_large', message);
}

function cutShort(): Refusal {
  return new Refusal('malformed', 'cut_short', 'The request was cut short.');
}
