import type { Database } from '#database';
import type { Recorded } from '../event-log.js';
import type { LogStream } from './log-stream.js';
import { Decoder, toRecorded, type Located } from './records.js';
import { lacks } from './writer.js';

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
  const wanted = new Map<number, Located | undefined>(rows.map((row) => [row.position, undefined]));
  const readRun = async ({ first, last }: Run): Promise<void> => {
    const decoder = new Decoder();
    for (const record of await stream.read(first, last - first + 1))
      for (const one of decoder.read(record))
        if (wanted.has(one.event.position)) wanted.set(one.event.position, one);
  };
  for (const runs = runsOf(rows); runs.length > 0;)
    await Promise.all(runs.splice(0, READS_AT_ONCE).map(readRun));
  return rows.map(({ position, write }) => {
    const found = wanted.get(position);
    if (found?.write !== write) throw lacks(stream, position);
    return toRecorded(found.event);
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
