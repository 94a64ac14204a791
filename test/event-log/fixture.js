import { Cluster, Database } from '#database';
import { openLog } from '#event-log';
import { newId } from '#runtime';
import { createDatabase } from '../support/database.js';
import { StandIn } from './stand-in.js';

export const workspace = newId();

/** The real server that TEST_EVENTSTORE_URL names, or else a stand-in. */
export async function startEventStore() {
  const url = process.env.TEST_EVENTSTORE_URL;
  return url ? { url, close() {} } : StandIn.start();
}

/** Settings for a stream that no other test has used. */
export const newStream = ({ url }) => ({
  eventstoreUrl: url,
  eventstoreStream: `countersign-test-${newId()}`,
});

/** Opens logs for a test file, and closes them after it. */
export function useNodes() {
  const closers = [];
  afterAll(async () => {
    for (const close of closers.reverse()) await close();
  });
  return {
    async database() {
      const database = await Database.open(await createDatabase(), []);
      closers.push(() => database.close());
      return database;
    },
    async log(database, settings = {}, cluster = new Cluster(database)) {
      const opened = await openLog(database, cluster, settings);
      closers.push(() => opened.close());
      return opened.log;
    },
    async cluster(database) {
      const cluster = new Cluster(database);
      await cluster.join();
      closers.push(() => cluster.leave());
      return cluster;
    },
  };
}

export const noted = (data = {}) => ({ type: 'Noted', data });
export const attached = (id, text = id) => ({
  id,
  sealed: Buffer.from(text),
  isLarge: text.length > 32 * 1024,
});

export const append = (log, stream, more) =>
  log.append({
    workspace,
    stream,
    expectedVersion: 0,
    actor: 'system',
    events: [noted()],
    ...more,
  });

export const conflicts = async (appends) =>
  (await Promise.all(appends)).map(({ conflict }) => conflict);

export function plain(event) {
  const { position, workspace, stream, version, type, schemaVersion, at, actor, data } = event;
  return { position, workspace, stream, version, type, schemaVersion, at, actor, data };
}

export async function everything(log, after = 0) {
  const page = (await log.readAll({ after, limit: 1000 })).map(plain);
  return page.length === 0 ? [] : [...page, ...(await everything(log, page.at(-1).position))];
}
