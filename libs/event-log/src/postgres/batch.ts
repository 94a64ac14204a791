import { binaryArray } from '#database';
import type { Append, Attachment, Conflict } from '../event-log.js';
import { bodyOf } from './stored.js';
import type { Columns } from './tail.js';

/** The numbers of an append's conditions, by which `append_events` says that one has failed. */
interface Conditions {
  version: number;
  guard?: number;
  marker?: number;
}

/** The parameters of one call of `append_events`. */
export class Batch {
  readonly columns: Columns;
  private readonly conditions: Conditions[] = [];
  private readonly expected = { streams: [] as string[], versions: [] as number[] };
  private readonly free = { keys: [] as string[], holders: [] as string[] };
  private readonly events = {
    workspaces: [] as string[],
    streams: [] as string[],
    versions: [] as number[],
    types: [] as string[],
    bodies: [] as string[],
  };
  private readonly attached: Attachment[] = [];
  private readonly marked = { streams: [] as string[], keys: [] as string[], by: [] as string[] };
  private readonly released = { streams: [] as string[], seconds: [] as number[] };
  private readonly unmarked: string[] = [];
  private readonly announced: string[] = [];
  private lastGuard = 0;

  constructor(appends: readonly Append[]) {
    for (const append of appends) {
      this.addConditions(append);
      this.addEvents(append);
      this.addMarker(append);
    }
    const { workspaces, streams, versions, types, bodies } = this.events;
    this.columns = {
      count: bodies.length,
      workspaces: workspaces.join('\n'),
      streams: streams.join('\n'),
      versions: versions.join('\n'),
      types: types.join('\n'),
      bodies: bodies.join('\n'),
    };
  }

  get parameters(): (string | Buffer | null)[] {
    const { expected, free, columns, attached, marked, released } = this;
    // In one order, so that two batches with the same ids cannot deadlock.
    attached.sort((a, b) => (a.id < b.id ? -1 : 1));
    return [
      lines(expected.streams),
      lines(expected.versions),
      lines(free.keys),
      lines(free.holders),
      lines(marked.streams),
      lines(marked.keys),
      lines(marked.by),
      lines(released.streams),
      lines(released.seconds),
      lines(this.unmarked),
      lines(this.announced),
      columns.workspaces,
      columns.streams,
      columns.versions,
      columns.types,
      columns.bodies,
      lines(attached.map(({ id }) => id)),
      binaryArray(
        'bytea',
        attached.map(({ sealed }) => sealed),
      ),
    ];
  }

  /** Which condition of the append at `index` is among those that failed. */
  conflictAt(index: number, failed: ReadonlySet<number | undefined>): Conflict | undefined {
    const conditions = this.conditions[index]!;
    return (['guard', 'version', 'marker'] as const).find((kind) => failed.has(conditions[kind]));
  }

  private addConditions({ stream, expectedVersion, guard, unlessMarked }: Append): void {
    const { expected, free } = this;
    const last = this.lastGuard - 1;
    // Calls that come together are mostly of one workspace, and share their condition on its policy.
    if (
      guard &&
      (expected.versions[last] !== guard.version || expected.streams[last] !== guard.stream)
    )
      this.lastGuard = this.expect(guard.stream, guard.version);
    if (unlessMarked) free.keys.push(unlessMarked.key);
    this.conditions.push({
      version: this.expect(stream, expectedVersion),
      guard: guard && this.lastGuard,
      marker: unlessMarked && -free.holders.push(unlessMarked.holder),
    });
  }

  private expect(stream: string, version: number): number {
    this.expected.streams.push(stream);
    return this.expected.versions.push(version);
  }

  private addEvents(append: Append): void {
    const { workspace, stream, actor, attachments = [] } = append;
    const { events } = this;
    let version = append.expectedVersion;
    for (const { type, data } of append.events) {
      events.workspaces.push(workspace);
      events.streams.push(stream);
      events.versions.push(++version);
      events.types.push(type);
      events.bodies.push(bodyOf(actor, data));
    }
    this.attached.push(...attachments);
    if (append.announce) this.announced.push(stream);
  }

  private addMarker({ stream, marker }: Append): void {
    if (marker?.change === 'set') {
      this.marked.streams.push(stream);
      this.marked.keys.push(marker.key);
      this.marked.by.push(marker.holder ?? '');
    } else if (marker?.change === 'release') {
      this.released.streams.push(stream);
      this.released.seconds.push(marker.forSeconds ?? 0);
    } else if (marker) this.unmarked.push(stream);
  }
}

/** A list at a third of an array's cost. JSON has no raw line break, and nor do the names we make. */
function lines(items: readonly (string | number)[]): string | null {
  return items.length > 0 ? items.join('\n') : null;
}
