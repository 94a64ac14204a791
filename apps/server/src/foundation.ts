import { Cluster, Database, startEmbeddedPostgres } from '#database';
import { EventLog, openLog } from '#event-log';
import { Mailer, Settings, Upkeep } from '#runtime';
import { masterKeyFrom, Secrets, Vault } from '#vault';
import type { ValueProvider } from '@nestjs/common';
import { ENTITIES } from './features.js';

/** What every feature stands on, open and ready to be injected. */
export interface Foundation {
  providers: ValueProvider[];
  close(): Promise<void>;
}

export async function openFoundation(settings: Settings): Promise<Foundation> {
  const closers: (() => Promise<unknown>)[] = [];
  const close = async (): Promise<void> => {
    while (closers.length > 0) await closers.pop()?.();
  };
  try {
    let url = settings.databaseUrl;
    if (!url) {
      const embedded = await startEmbeddedPostgres(settings.dataDir);
      closers.push(() => embedded.stop());
      url = embedded.url;
    }
    const database = await Database.open(url, ENTITIES);
    closers.push(() => database.close());
    const vault = await Vault.open(database, await masterKeyFrom(settings));
    const cluster = new Cluster(database);
    await cluster.join();
    closers.push(() => cluster.leave());
    const opened = await openLog(database, cluster, settings);
    closers.push(() => opened.close());
    const providers: ValueProvider[] = [
      { provide: Settings, useValue: settings },
      { provide: Upkeep, useValue: new Upkeep() },
      { provide: Mailer, useValue: new Mailer(settings) },
      { provide: Database, useValue: database },
      { provide: Cluster, useValue: cluster },
      { provide: EventLog, useValue: opened.log },
      { provide: Vault, useValue: vault },
      { provide: Secrets, useValue: new Secrets(database, vault) },
    ];
    return { providers, close };
  } catch (error) {
    await close();
    throw error;
  }
}
