import type { Database } from '#database';
import type { Settings } from '#runtime';

export const STORE_NAMES = { postgres: 'PostgreSQL', eventstore: 'EventStoreDB' };
export type Store = keyof typeof STORE_NAMES;
export type LogSettings = Pick<Settings, 'eventstoreUrl' | 'eventstoreStream'>;

/** Which log is a database's, and where it lives. It has no store before the first start. */
export interface Home {
  id: string;
  store: Store | null;
}

const WRONG_STORE = {
  postgres:
    "This database's log lives in PostgreSQL, but COUNTERSIGN_EVENTSTORE_URL is set. " +
    'Unset it, or move the log with `countersign log copy --to eventstore`.',
  eventstore:
    "This database's log lives in EventStoreDB. Set COUNTERSIGN_EVENTSTORE_URL, " +
    'or with it set, move the log with `countersign log copy --to postgres`.',
};

/** Nothing for a database on which no node has started. */
export async function homeOf(database: Database): Promise<Home | undefined> {
  const tables = await database.query("select where to_regclass('log_home') is not null");
  if (tables.length === 0) return undefined;
  return (await database.query<Home>('select id, store from log_home'))[0];
}

/** Gives the log this store if it has none. It waits for a move that is being committed. */
export async function settleHome(database: Database, store: Store | null): Promise<Home> {
  const [home] = await database.query<Home>(
    `insert into log_home (store) values ($1)
     on conflict (one) do update set store = coalesce(log_home.store, excluded.store)
     returning id, store`,
    store,
  );
  return home!;
}

export function insistOnStore({ store }: Home, wanted: Store): void {
  if (store && store !== wanted) throw new Error(WRONG_STORE[store]);
}
