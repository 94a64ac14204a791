import type { Dated, Event } from '#policy';

export type Recorded<E extends Event = Event> = Dated<E> & {
  /** Grows in commit order across the whole log. */
  position: number;
  workspace: string;
  stream: string;
  /** Counts the stream's events from 1. */
  version: number;
  schemaVersion: number;
};

/** Encrypted bytes that are durable no later than their events, and can be erased without them. */
export interface Attachment {
  id: string;
  sealed: Buffer;
  /** Known without reading `sealed`, which may be what encrypts it. */
  isLarge?: boolean;
  /** Makes a large one smaller, if `sealed` has not been read yet. */
  compress?(): Promise<void>;
}

/**
 * Makes a stream findable by a key that the log itself must not hold. While it has a holder, the
 * stream belongs to that node. Once released, it is there for whoever comes with the same key.
 */
export type MarkerChange =
  | { change: 'set'; key: string; holder?: string }
  | { change: 'release'; forSeconds?: number }
  | { change: 'clear' };

export interface Marker {
  stream: string;
  holder: string | null;
}

export const ANY_HOLDER = '*';

export interface Append<E extends Event = Event> {
  workspace: string;
  stream: string;
  /** How many events the stream must have now. */
  expectedVersion: number;
  actor: string;
  events: readonly E[];
  /** Only if another stream is still at this version. */
  guard?: { stream: string; version: number };
  /** Only if every marker with this key has this holder. */
  unlessMarked?: { key: string; holder: string };
  marker?: MarkerChange;
  attachments?: readonly Attachment[];
  /** Wakes the stream's watchers on every node. */
  announce?: boolean;
}

export type Conflict = 'version' | 'guard' | 'marker';
export type Appended =
  { conflict: Conflict } | { conflict?: undefined; at: Date; position: number };

export interface LogRange {
  after: number;
  limit: number;
  workspace?: string;
}

/** The port to the event log. An append that rejects may or may not have been written. */
export abstract class EventLog {
  /** Resolves once the append is durable, or has met a conflict and written nothing. */
  abstract append<E extends Event>(append: Append<E>): Promise<Appended>;
  abstract read<E extends Event>(
    stream: string,
    afterVersion?: number,
    limit?: number,
  ): Promise<Recorded<E>[]>;
  /** The whole of each stream, in order. */
  abstract readStreams<E extends Event>(streams: readonly string[]): Promise<Recorded<E>[]>;
  /** In commit order: no event ever appears behind one that has been read. */
  abstract readAll(range: LogRange): Promise<Recorded[]>;
  /** The position of the last event. */
  abstract head(): Promise<number>;
  abstract attachment(id: string): Promise<Buffer | undefined>;
  /** Those that exist, by id. One that is larger than `maxBytes` is named, but not fetched. */
  abstract attachments(
    ids: readonly string[],
    maxBytes: number,
  ): Promise<Map<string, Buffer | null>>;
  abstract dropAttachments(ids: readonly string[]): Promise<void>;
  /** Drops those whose ids sort from `from` up to, but not including, `to`. */
  abstract dropAttachmentRange(from: string, to: string): Promise<void>;
  abstract markers(key: string): Promise<Marker[]>;
  abstract dropExpiredMarkers(): Promise<void>;
  /** A wake-up call only, which can be lost. Returns the function that stops watching. */
  abstract watch(stream: string, wake: () => void): () => void;
}
