import type { Transform } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { LARGE_RESULT_BYTES } from '#admission';
import { notMcp, tooManyBytes } from '../protocol/setback.js';

export interface BodyListener {
  event(event: EventSourceMessage): void;
  retry(delayMs: number): void;
  /** A large body, or event, has come to this many bytes. */
  grew(bytes: number): void;
  /** `text` is empty for a stream of events. */
  done(text: string): void;
  broke(failure: unknown): void;
}

export interface Body {
  write(chunk: Buffer): void;
  end(): void;
  destroy?(): void;
  pause?(): void;
  resume?(): void;
}

/** A body that is read whole. */
export class WholeBody implements Body {
  private readonly chunks: Buffer[] = [];
  private bytes = 0;

  constructor(
    private readonly listener: BodyListener,
    private readonly maxBytes: number,
  ) {}

  write(chunk: Buffer): void {
    this.bytes += chunk.length;
    if (this.bytes > this.maxBytes) return this.listener.broke(tooManyBytes(this.maxBytes));
    this.chunks.push(chunk);
    if (this.bytes > LARGE_RESULT_BYTES) this.listener.grew(this.bytes);
  }

  end(): void {
    const only = this.chunks.length === 1 ? this.chunks[0] : undefined;
    this.listener.done(withoutMark((only ?? Buffer.concat(this.chunks)).toString()));
  }
}

/** Server-sent events. The limit is on each event, because a stream may last for days. */
export class EventBody implements Body {
  private readonly decoder = new StringDecoder();
  private readonly parser = createParser({
    onEvent: (event) => {
      this.bytes = 0;
      if (event.data.length > this.maxBytes) this.listener.broke(tooManyBytes(this.maxBytes));
      else this.listener.event(event);
    },
    onRetry: (delayMs) => this.listener.retry(delayMs),
  });
  private bytes = 0;
  private started = false;
  private afterReturn = false;

  constructor(
    private readonly listener: BodyListener,
    private readonly maxBytes: number,
  ) {}

  write(chunk: Buffer): void {
    this.bytes += chunk.length;
    if (this.bytes > this.maxBytes) return this.listener.broke(tooManyBytes(this.maxBytes));
    if (this.bytes > LARGE_RESULT_BYTES) this.listener.grew(this.bytes);
    let text = this.decoder.write(chunk);
    if (!text) return;
    if (!this.started) text = withoutMark(text);
    if (this.afterReturn && text.startsWith('\n')) text = text.slice(1);
    this.started = true;
    // The parser would hold a final CR back until more came, and more may never come.
    this.afterReturn = text.endsWith('\r');
    this.parser.feed(this.afterReturn ? `${text}\n` : text);
  }

  end(): void {
    // Some vendors leave out the last empty line. An event that was cut short is not valid JSON.
    this.parser.feed('\n\n');
    this.listener.done('');
  }
}

const DECOMPRESSORS = new Map<string, () => Transform>([
  ['gzip', createUnzip],
  ['x-gzip', createUnzip],
  ['deflate', createUnzip],
  ['br', createBrotliDecompress],
]);

/** Decompresses piece by piece, so that `inner` refuses a huge body before it is in memory. */
export function decompressed(inner: Body, encoding: string, listener: BodyListener): Body {
  const stream = DECOMPRESSORS.get(encoding.trim().toLowerCase())?.();
  if (!stream) return inner;
  stream
    .on('data', (chunk: Buffer) => inner.write(chunk))
    .on('end', () => inner.end())
    .on('error', () => listener.broke(notMcp('its compression is broken')));
  return {
    write: (chunk) => void stream.write(chunk),
    end: () => void stream.end(),
    destroy: () => void stream.destroy(),
    pause: () => void stream.pause(),
    resume: () => void stream.resume(),
  };
}

function withoutMark(text: string): string {
  return text.charCodeAt(0) === 0xfeff ? text.slice(1) : text;
}
