import { jsonEvent } from '@eventstore/db-client';
import { endOf, type Sql } from './log-index.js';
import { lacks, type LogStream } from './log-stream.js';
import { writeOf } from './records.js';

const OPENED = 'LogOpened';

/** Whether the stream exists. Throws if it does, and is not the log with this id. */
export async function holdsLog(stream: LogStream, log: string): Promise<boolean> {
  const [first] = await stream.read(0, 1);
  if (!first) return false;
  if (first.type === OPENED && (first.data as { log: string }).log === log) return true;
  throw new Error(
    `The stream ${stream.name} in EventStoreDB holds another log than this database's. ` +
      'Check COUNTERSIGN_DATABASE_URL, or name another stream in COUNTERSIGN_EVENTSTORE_STREAM.',
  );
}

/** Begins the stream, unless it has been begun for this log. Any number of nodes may at once. */
export async function beginLog(stream: LogStream, log: string): Promise<void> {
  if (await stream.append(-1, [jsonEvent({ type: OPENED, data: { log } })])) return;
  await insistOnLog(stream, log);
}

export async function insistOnLog(stream: LogStream, log: string): Promise<void> {
  if (await holdsLog(stream, log)) return;
  throw new Error(
    `This database's log lives in EventStoreDB, but this server has no stream ${stream.name}. ` +
      'Check COUNTERSIGN_EVENTSTORE_URL and COUNTERSIGN_EVENTSTORE_STREAM.',
  );
}

/** Throws unless the stream has the last event that the index knows. Returns its position. */
export async function insistOnEnd(stream: LogStream, sql: Sql): Promise<number> {
  const { position, revision, write } = await endOf(sql);
  const [record] = write ? await stream.read(revision, 1) : [];
  if (write && (!record || writeOf(record) !== write)) throw lacks(stream, position);
  return position;
}
