import pg from 'pg';
import { DataSource, type DataSourceOptions } from 'typeorm';
import { logger } from '#runtime';
import { MIGRATIONS } from './migrations/index.js';
import { Watchdog, type Connection } from './watchdog.js';

const SIGN_OF_LIFE_MS = 1000;

/** PostgreSQL: TypeORM for read models, and plain SQL where batches matter. */
export class Database {
  private readonly pools: pg.Pool[] = [];
  readonly pool: pg.Pool;

  private constructor(
    readonly url: string,
    readonly orm: DataSource,
    private readonly watchdog: Watchdog,
  ) {
    this.pool = this.newPool({ max: 8 });
  }

  /** Connects and migrates. Any number of nodes may do so at once. */
  static async open(url: string, entities: DataSourceOptions['entities']): Promise<Database> {
    const database = await Database.connect(url, entities);
    database.watchdog.start();
    await database.locked('migrations', () => database.orm.runMigrations({ transaction: 'all' }));
    return database;
  }

  /** Leaves the tables as they are. */
  static async connect(url: string, entities: DataSourceOptions['entities']): Promise<Database> {
    const watchdog = new Watchdog(url);
    const orm = new DataSource({
      type: 'postgres',
      driver: pg,
      extra: { ...watchdog.connection, max: 4 },
      installExtensions: false,
      entities,
      migrations: MIGRATIONS,
      poolErrorHandler: reportLostConnection,
    });
    // A name with several addresses fails with an error that has a code and no message.
    await orm.initialize().catch(({ message, code }: NodeJS.ErrnoException) => {
      throw new Error(
        `Cannot use PostgreSQL (${message || code}). Check COUNTERSIGN_DATABASE_URL.`,
      );
    });
    return new Database(url, orm, watchdog);
  }

  /** The settings for any further connection. */
  get connection(): Connection {
    return this.watchdog.connection;
  }

  /** Connections of its own, for work that must not queue behind other work. */
  newPool(options: pg.PoolConfig): pg.Pool {
    const pool = new pg.Pool({ ...this.connection, ...options });
    pool.on('error', reportLostConnection);
    // A connection that breaks while it is checked out also fails its query, which is report enough.
    pool.on('connect', (client) => client.on('error', () => undefined));
    this.pools.push(pool);
    return pool;
  }

  /** Whatever the server's defaults are, each commit is durable and sees the commit before it. */
  newLogPool(options: pg.PoolConfig, setUp = ''): pg.Pool {
    const sql = `select set_config('synchronous_commit', 'on', false)
      where current_setting('synchronous_commit') = 'off';
      set default_transaction_isolation = 'read committed'; ${setUp}`;
    // oxlint-disable-next-line typescript/no-misused-promises -- the pool waits for it
    return this.newPool({ ...options, onConnect: (client) => client.query(sql) });
  }

  async query<Row extends object>(text: string, ...values: unknown[]): Promise<Row[]> {
    return (await this.pool.query<Row>(text, values)).rows;
  }

  async transaction<T>(work: (client: pg.PoolClient) => Promise<T>, pool = this.pool): Promise<T> {
    const client = await pool.connect();
    try {
      await client.query('begin');
      const result = await work(client);
      await client.query('commit');
      client.release();
      return result;
    } catch (error) {
      // Closing the connection rolls back, whatever state it is in.
      client.release(true);
      throw error;
    }
  }

  /**
   * A transaction that no other node runs under the same name at the same time. A node that stalls
   * or is cut off loses the lock while `work` goes on, so `work` writes through `client`, or writes
   * only what is safe without the lock.
   */
  locked<T>(name: string, work: (client: pg.PoolClient) => Promise<T>, pool?: pg.Pool): Promise<T> {
    return this.transaction(async (client) => {
      await takeLock(client, name);
      return showingLife(client, work);
    }, pool);
  }

  /** The same lock with no transaction: each statement through `client` commits by itself. */
  async lockedInSteps<T>(name: string, work: (client: pg.PoolClient) => Promise<T>): Promise<T> {
    const client = await this.pool.connect();
    try {
      await client.query('select pg_advisory_lock(hashtextextended($1, 0))', [name]);
      return await showingLife(client, work);
    } finally {
      client.release(true);
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.orm.destroy(), ...this.pools.map((pool) => pool.end())]);
    await this.watchdog.stop();
  }
}

/** Until the transaction ends. */
export async function takeLock(client: pg.ClientBase, name: string): Promise<void> {
  await client.query('select pg_advisory_xact_lock(hashtextextended($1, 0))', [name]);
}

/** Tells the other nodes' watchdogs that slow work is not a stall. */
function showingLife<T>(
  client: pg.PoolClient,
  work: (client: pg.PoolClient) => Promise<T>,
): Promise<T> {
  let showing: Promise<unknown> | undefined;
  const shown = (): void => (showing = undefined);
  const showLife = (): unknown => (showing ??= client.query('select').then(shown, shown));
  const timer = setInterval(showLife, SIGN_OF_LIFE_MS);
  return work(client).finally(() => clearInterval(timer));
}

function reportLostConnection(err: unknown): void {
  logger.warn({ err }, 'Lost a database connection.');
}
