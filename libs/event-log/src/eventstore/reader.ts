import type { Database } from '#database';
import type { Recorded } from '../event-log.js';
import { lacks, type LogStream } from './log-stream.js';
import { Decoder, toRecorded, type Stored } from './records.js';

/** Reading over this many records costs about as much as another request. */
const MAX_GAP = 8;
const READS_AT_ONCE = 16;

interface Run {
  first: number;
  last: number;
}

interface Row extends Run {
  position: number;
  write: string;
}

/** The events that a condition on the index finds, in its order, read from EventStoreDB. */
export async function readIndexed(
  database: Database,
  stream: LogStream,
  where: string,
  values: unknown[],
): Promise<Recorded[]> {
  const rows = await database.query<Row>(
    `select position::float8, first_revision::float8 as first, last_revision::float8 as last, write
     from eventstore_index i ${where}`,
    ...values,
  );
  // A write that broke off may lie between, with the same positions.
  const writes = new Map(rows.map(({ position, write }) => [position, write]));
  const found = new Map<number, Stored>();
  const readRun = async ({ first, last }: Run): Promise<void> => {
    const decoder = new Decoder();
    for (const record of await stream.read(first, last - first + 1))
      for (const { event, write } of decoder.read(record))
        if (writes.get(event.position) === write) found.set(event.position, event);
  };
  for (const runs = runsOf(rows); runs.length > 0;)
    await Promise.all(runs.splice(0, READS_AT_ONCE).map(readRun));
  return rows.map(({ position }) => {
    const event = found.get(position);
    if (!event) throw lacks(stream, position);
    return toRecorded(event);
  });
}

function runsOf(rows: Row[]): Run[] {
  const runs: Run[] = [];
  for (const { first, last } of [...rows].sort((a, b) => a.first - b.first)) {
    const run = runs.at(-1);
    if (run && first <= run.last + MAX_GAP) run.last = last;
    else runs.push({ first, last });
  }
  return runs;
}
