import { Cluster, type Database } from '#database';
import type { EventLog, Recorded } from '../event-log.js';
import { PostgresEventLog } from '../postgres/postgres-event-log.js';
import { homeOf, STORE_NAMES, type LogSettings, type Store } from './home.js';
import { closeEvents, receiveEvents, reopenEvents } from './events-table.js';

const PAGE_EVENTS = 1000;

export type OnProgress = (position: number, head: number) => void;

/**
 * Copies the log into a store, and makes that its home. Positions and times are kept, so signed
 * checkpoints and read models hold. Until the last step the log lives where it did, and another
 * run goes on from what the target has. Returns how many events the log has.
 */
export async function copyLog(
  database: Database,
  { eventstoreUrl, eventstoreStream }: LogSettings,
  to: Store,
  onProgress?: OnProgress,
): Promise<number> {
  if (!eventstoreUrl)
    throw new Error('Set COUNTERSIGN_EVENTSTORE_URL: a copy in either direction needs it.');
  const store = await import('../eventstore/index.js');
  const stream = new store.LogStream(eventstoreUrl, eventstoreStream);
  const cluster = new Cluster(database);
  const postgres = new PostgresEventLog(database, cluster);
  const eventstore = new store.EventStoreLog(database, cluster, stream);
  const [source, target] = to === 'postgres' ? [eventstore, postgres] : [postgres, eventstore];

  // The lock makes a second copy wait for the first.
  return database.locked('log copy', async (client) => {
    const home = await homeOf(database);
    if (!home?.store) throw new Error('This database has no log yet, so there is nothing to copy.');
    await insistOnNoNodes(cluster);
    if (home.store === 'eventstore') {
      await store.insistOnLog(stream, home.id);
      await store.insistOnEnd(stream, database.pool);
    } else if (to === 'eventstore') {
      await store.beginLog(stream, home.id);
      // An earlier copy may have gone to another server.
      await store
        .insistOnEnd(stream, database.pool)
        .catch(() => database.query('truncate eventstore_index'));
    } else return postgres.head();
    await eventstore.writer.catchUp(Infinity);
    if (home.store === to) return target.head();

    if (to === 'postgres') await reopenEvents(database);
    const receive = (events: Recorded[]): Promise<void> =>
      to === 'postgres' ? receiveEvents(database, events) : eventstore.writer.receive(events);
    await insistOnSameLog(source, target, to);
    const head = await source.head();
    let copied = await target.head();
    while (copied < head) {
      const events = await source.readAll({ after: copied, limit: PAGE_EVENTS });
      await receive(events);
      copied = events.at(-1)!.position;
      onProgress?.(copied, head);
    }
    await insistOnSameLog(source, target, to);

    // From here a node can neither start nor append until the move is committed.
    await client.query('update log_home set store = $1', [to]);
    await insistOnNoNodes(cluster);
    const last = await (to === 'postgres' ? store.holdWriters : closeEvents)(client);
    if (last !== copied) throw new Error('The log grew during the copy. Run the copy again.');
    return copied;
  });
}

async function insistOnNoNodes(cluster: Cluster): Promise<void> {
  const others = (await cluster.liveNodes()).size - 1;
  if (others > 0)
    throw new Error(`Stop every server and worker before the log is copied. Running: ${others}.`);
}

/** The target must be empty, or end with an event that the source has too. */
async function insistOnSameLog(source: EventLog, target: EventLog, to: Store): Promise<void> {
  const head = await target.head();
  if (head === 0) return;
  const [ours, theirs] = await Promise.all(
    [source, target].map(async (log) => {
      const [event] = await log.readAll({ after: head - 1, limit: 1 });
      return JSON.stringify(event && [event.stream, event.version, event.at, event.data]);
    }),
  );
  if (ours === theirs) return;
  const advice =
    to === 'postgres'
      ? 'Check that COUNTERSIGN_EVENTSTORE_URL names the server that the log was last on.'
      : 'Name another stream in COUNTERSIGN_EVENTSTORE_STREAM.';
  throw new Error(`${STORE_NAMES[to]} holds another log: its event ${head} differs. ${advice}`);
}
