import { binaryEvent, jsonEvent, type EventData, type RecordedEvent } from '@eventstore/db-client';
import type { Event } from '#policy';
import type { MarkerChange, Recorded } from '../event-log.js';

/** The server takes 1 MiB in one append. */
export const MAX_WRITE_BYTES = 1_000_000;
/** More than an event's type and metadata take. */
const OVERHEAD_BYTES = 1000;
const PART = 'WritePart';

/** An event as EventStoreDB holds it. A marker's key stays out, because it must be erasable. */
export type Stored = Omit<Recorded, 'at'> & {
  at: string;
  marker?: Exclude<MarkerChange, { change: 'set' }>;
};

export interface Located {
  event: Stored;
  write: string;
  /** The revisions that hold it: one, unless its write went in parts. */
  first: number;
  last: number;
}

/** In every record's metadata: which of how many it is in its write. */
interface Part {
  write: string;
  part: number;
  parts: number;
}

export function sizeOf(events: readonly Event[]): number {
  const sizes = events.map(({ data }) => Buffer.byteLength(JSON.stringify(data)));
  return sizes.reduce((sum, size) => sum + size + OVERHEAD_BYTES, 0);
}

export function toStored(event: Recorded): Stored {
  const { position, workspace, stream, version, type, schemaVersion, actor, data } = event;
  const at = event.at.toISOString();
  return { position, workspace, stream, version, type, schemaVersion, at, actor, data };
}

export function toRecorded(stored: Stored): Recorded {
  const { marker: _, at, ...event } = stored;
  return { ...event, at: new Date(at) };
}

/**
 * The appends that make up one write after a revision, and where its events will lie. A write that
 * is too large for one append goes in pieces. Every record has a random id, because the server
 * reports success for an id that it has already.
 */
export function encode(
  write: string,
  events: Stored[],
  after: number,
): { appends: EventData[][]; located: Located[] } {
  if (sizeOf(events) <= MAX_WRITE_BYTES) {
    const records = events.map(({ type, data, ...rest }, n) => {
      const metadata = { write, part: n + 1, parts: events.length, ...rest };
      return jsonEvent({ type, data: data as Record<string, unknown>, metadata });
    });
    const located = events.map((event, n) => {
      const revision = after + 1 + n;
      return { event, write, first: revision, last: revision };
    });
    return { appends: [records], located };
  }
  const bytes = Buffer.from(JSON.stringify(events));
  const parts = Math.ceil(bytes.length / MAX_WRITE_BYTES);
  const appends = Array.from({ length: parts }, (_, n) => {
    const data = bytes.subarray(n * MAX_WRITE_BYTES, (n + 1) * MAX_WRITE_BYTES);
    return [binaryEvent({ type: PART, data, metadata: { write, part: n + 1, parts } })];
  });
  const located = events.map((event) => ({ event, write, first: after + 1, last: after + parts }));
  return { appends, located };
}

/** Nothing for a record that Countersign did not write. */
export function writeOf({ metadata }: RecordedEvent): string | undefined {
  return (metadata as Partial<Part> | undefined)?.write;
}

/** A write counts only once its last record is there. */
export function endsWrite(record: RecordedEvent): boolean {
  if (writeOf(record) === undefined) return false;
  const { part, parts } = record.metadata as unknown as Part;
  return part === parts;
}

/** Reads records in their order, and passes over foreign ones. */
export class Decoder {
  private parts: Uint8Array[] = [];

  read(record: RecordedEvent): Located[] {
    const write = writeOf(record);
    if (write === undefined) return [];
    const last = Number(record.revision);
    const { write: _, part, parts, ...rest } = record.metadata as unknown as Stored & Part;
    if (record.type !== PART) {
      const event = { ...rest, type: record.type, data: record.data as object };
      return [{ event, write, first: last, last }];
    }
    if (part === 1) this.parts = [];
    this.parts.push(record.data as Uint8Array);
    if (this.parts.length < parts) return [];
    const events = JSON.parse(Buffer.concat(this.parts.splice(0)).toString()) as Stored[];
    return events.map((event) => ({ event, write, first: last - parts + 1, last }));
  }
}
