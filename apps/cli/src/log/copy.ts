import { Database, startEmbeddedPostgres } from '#database';
import { copyLog, STORE_NAMES, type Store } from '#event-log';
import { Progress } from '../audit/progress.js';
import { readSettings } from '../server/settings.js';

export async function copy(to: Store): Promise<void> {
  const settings = readSettings();
  const embedded = settings.databaseUrl ? undefined : await startEmbeddedPostgres(settings.dataDir);
  const progress = new Progress('Copying events');
  let database: Database | undefined;
  let events: number;
  try {
    database = await Database.open(settings.databaseUrl ?? embedded!.url, []);
    events = await copyLog(database, settings, to, (done, total) => progress.show(done, total));
  } finally {
    progress.end();
    await database?.close();
    await embedded?.stop();
  }
  console.log(`The log lives in ${STORE_NAMES[to]}, with ${events.toLocaleString('en')} events.`);
  console.log(
    `Start every node ${to === 'postgres' ? 'without' : 'with'} COUNTERSIGN_EVENTSTORE_URL.`,
  );
}
