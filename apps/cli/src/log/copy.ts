import { copyLog, homeOf, STORE_NAMES, type Store } from '#event-log';
import { Progress } from '../audit/progress.js';
import { hasDatabase, withDatabase } from '../operating/storage.js';
import { readSettings } from '../server/settings.js';

export async function copy(to: Store): Promise<void> {
  const settings = readSettings();
  if (!hasDatabase(settings))
    throw new Error(`No instance is stored in ${settings.dataDir}. Use the server's own settings.`);
  const progress = new Progress('Copying events');
  const events = await withDatabase(settings, async (database) => {
    if ((await homeOf(database)) && (await database.orm.showMigrations()))
      throw new Error('A migration is due. Start and stop a node of this release, then copy.');
    return copyLog(database, settings, to, (done, total) => progress.show(done, total));
  }).finally(() => progress.end());
  console.log(`The log lives in ${STORE_NAMES[to]}, with ${events.toLocaleString('en')} events.`);
  console.log(
    `Start every node ${to === 'postgres' ? 'without' : 'with'} COUNTERSIGN_EVENTSTORE_URL.`,
  );
}
