import { Readable, pipeline } from 'node:stream';
import { constants, createGunzip, createGzip } from 'node:zlib';
import { z } from 'zod';

// A backup is one gzip stream, whose checksum and length show damage. It holds MAGIC and then
// parts: the manifest, and each table as PostgreSQL's COPY writes it. A part is a run of frames,
// each with its length in front, and ends with an empty one.
const MAGIC = Buffer.from('Countersign backup 1\n');
const LENGTH_BYTES = 4;
const FRAME_BYTES = 1024 * 1024;
const MAX_MANIFEST_BYTES = 1024 * 1024;

const manifestSchema = z.object({
  release: z.string(),
  takenAt: z.iso.datetime(),
  migrations: z.array(z.string()),
  tables: z.array(z.object({ name: z.string(), columns: z.array(z.string()) })),
  sequences: z.array(z.object({ name: z.string(), value: z.string() })),
  /** The key files of the data folder, by name. */
  keys: z.partialRecord(z.enum(['master.key', 'next-master.key']), z.string()),
});
export type Manifest = z.infer<typeof manifestSchema>;
export type Table = Manifest['tables'][number];

type Bytes = AsyncIterable<Buffer> | Iterable<Buffer>;

export function writeArchive(manifest: Manifest, rowsOf: (table: Table) => Bytes): Readable {
  async function* parts(): AsyncGenerator<Buffer> {
    yield MAGIC;
    yield* framed([Buffer.from(JSON.stringify(manifest))]);
    for (const table of manifest.tables) yield* framed(rowsOf(table));
  }
  // Most of a backup is ciphertext, on which a higher level gains nothing.
  const gzip = createGzip({ level: constants.Z_BEST_SPEED });
  return pipeline(Readable.from(parts()), gzip, () => undefined);
}

async function* framed(bytes: Bytes): AsyncGenerator<Buffer> {
  const frame = (content: Buffer): Buffer => {
    const length = Buffer.alloc(LENGTH_BYTES);
    length.writeUInt32BE(content.length);
    return Buffer.concat([length, content]);
  };
  for await (const chunk of bytes)
    for (let at = 0; at < chunk.length; at += FRAME_BYTES)
      yield frame(chunk.subarray(at, at + FRAME_BYTES));
  yield frame(Buffer.alloc(0));
}

/** Reads a backup once, from start to end. Nothing in it is known to be sound until `end`. */
export class ArchiveReader {
  private readonly chunks: AsyncIterator<Buffer, undefined>;
  private left: Buffer = Buffer.alloc(0);
  private isBackup = false;
  private failure?: Error;

  constructor(source: Readable) {
    this.chunks = pipeline(source, createGunzip(), () => undefined)[Symbol.asyncIterator]();
  }

  async manifest(): Promise<Manifest> {
    if (!MAGIC.equals(await this.take(MAGIC.length))) throw this.unreadable();
    this.isBackup = true;
    let json = Buffer.alloc(0);
    for await (const frame of this.part())
      if ((json = Buffer.concat([json, frame])).length > MAX_MANIFEST_BYTES)
        throw this.unreadable();
    try {
      return manifestSchema.parse(JSON.parse(json.toString()));
    } catch {
      throw this.unreadable();
    }
  }

  async *part(): AsyncGenerator<Buffer> {
    for (let length; (length = (await this.take(LENGTH_BYTES)).readUInt32BE()) > 0;) {
      if (length > FRAME_BYTES) throw this.unreadable();
      yield await this.take(length);
    }
  }

  /** Reads what is left, and throws if the file was cut short or changed. */
  async end(): Promise<void> {
    while (await this.next());
  }

  private async take(length: number): Promise<Buffer> {
    const pieces = [this.left];
    for (let held = this.left.length; held < length;) {
      const chunk = await this.next();
      if (!chunk) throw this.unreadable();
      pieces.push(chunk);
      held += chunk.length;
    }
    const all = pieces.length > 1 ? Buffer.concat(pieces) : this.left;
    this.left = all.subarray(length);
    return all.subarray(0, length);
  }

  private async next(): Promise<Buffer | undefined> {
    if (this.failure) throw this.failure;
    try {
      return (await this.chunks.next()).value;
    } catch (error) {
      const isZlibs = (error as NodeJS.ErrnoException).code?.startsWith('Z_');
      throw (this.failure = isZlibs ? this.unreadable() : (error as Error));
    }
  }

  private unreadable(): Error {
    return (this.failure = new Error(
      this.isBackup
        ? 'The backup is damaged or cut short. Copy it again, or use another.'
        : 'This is not a file that `countersign backup` wrote, or it is damaged. Give it as it was written: not unpacked, encrypted or converted to text.',
    ));
  }
}
