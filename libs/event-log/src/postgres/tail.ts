import type { Recorded } from '../event-log.js';
import { Stored } from './stored.js';

const MAX_EVENTS = 50_000;

/** The events of one commit. Each text is a list, one item a line. */
export interface Columns {
  count: number;
  workspaces: string;
  streams: string;
  versions: string;
  types: string;
  bodies: string;
}

interface Commit {
  /** The position before its first event. */
  head: number;
  at: Date;
  columns: Columns;
}

/**
 * The last events that this node appended, so that its own followers need not read them back. They
 * stay the few texts that were sent: as objects, the collector would have to move each one.
 */
export class Tail {
  /** With no gap in their positions. */
  private commits: Commit[] = [];
  private end = 0;

  add(head: number, at: Date, columns: Columns): void {
    if (this.end !== head) this.commits = [];
    this.end = head + columns.count;
    this.commits.push({ head, at, columns });
    if (head - this.commits[0]!.head > MAX_EVENTS)
      this.commits = this.commits.filter((commit) => head - commit.head <= MAX_EVENTS / 2);
  }

  /** Nothing unless it has the very next event. */
  read(after: number, limit: number): Recorded[] | undefined {
    const start = this.commits.findLastIndex(({ head }) => head <= after);
    if (start < 0 || after >= this.end) return undefined;
    const events: Recorded[] = [];
    for (const commit of this.commits.slice(start)) {
      if (commit.head >= after + limit) break;
      for (const event of eventsOf(commit))
        if (event.position > after && event.position <= after + limit) events.push(event);
    }
    return events;
  }
}

function eventsOf({ head, at, columns }: Commit): Recorded[] {
  const workspaces = columns.workspaces.split('\n');
  const streams = columns.streams.split('\n');
  const versions = columns.versions.split('\n');
  const types = columns.types.split('\n');
  return columns.bodies
    .split('\n', columns.count)
    .map(
      (body, i) =>
        new Stored(
          head + i + 1,
          at,
          workspaces[i]!,
          streams[i]!,
          Number(versions[i]),
          types[i]!,
          body,
        ),
    );
}
