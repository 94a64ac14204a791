import type { Cluster, Database } from '#database';
import type { EventLog } from '../event-log.js';
import { PostgresEventLog } from '../postgres/postgres-event-log.js';
import { homeOf, insistOnStore, settleHome, type LogSettings } from './home.js';

export interface OpenLog {
  log: EventLog;
  close(): Promise<void>;
}

/** The database's log, in the store that the settings name. Throws if it lives in another. */
export async function openLog(
  database: Database,
  cluster: Cluster,
  { eventstoreUrl, eventstoreStream }: LogSettings,
): Promise<OpenLog> {
  if (!eventstoreUrl) {
    insistOnStore(await settleHome(database, 'postgres'), 'postgres');
    return { log: new PostgresEventLog(database, cluster), close: () => Promise.resolve() };
  }
  const home = await settleHome(database, null);
  insistOnStore(home, 'eventstore');
  // Loaded only here, because gRPC costs every other start time and memory.
  const store = await import('../eventstore/index.js');
  const stream = new store.LogStream(eventstoreUrl, eventstoreStream);
  if (!home.store) {
    await store.beginLog(stream, home.id);
    insistOnStore(await settleHome(database, 'eventstore'), 'eventstore');
  }
  await store.insistOnLog(stream, home.id);
  await store.insistOnEnd(stream, database.pool);
  const log = new store.EventStoreLog(database, cluster, stream);
  await log.writer.catchUp(Infinity);
  return { log, close: () => stream.close() };
}

/** Throws what a start would, and writes nothing. Returns a sentence on where the log lives. */
export async function examineLog(
  database: Database | undefined,
  { eventstoreUrl, eventstoreStream }: LogSettings,
): Promise<string> {
  const home = (database && (await homeOf(database))) ?? { id: '', store: null };
  insistOnStore(home, eventstoreUrl ? 'eventstore' : 'postgres');
  if (!eventstoreUrl) return 'The log lives in PostgreSQL.';
  const store = await import('../eventstore/index.js');
  const stream = new store.LogStream(eventstoreUrl, eventstoreStream);
  if (!database || !home.store) {
    await store.holdsLog(stream, home.id);
    return `EventStoreDB answers. The first start begins the stream ${stream.name}.`;
  }
  await store.insistOnLog(stream, home.id);
  const events = await store.insistOnEnd(stream, database.pool);
  return `EventStoreDB answers, and holds this database's log of ${events} events.`;
}
