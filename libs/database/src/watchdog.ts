import { Socket } from 'node:net';
import pg from 'pg';
import { logger } from '#runtime';

const TICK_MS = 1000;
/** Counted in ticks, so that a pause of this process is not taken for the database's silence. */
const SILENT_TICKS = 10;
const STALLED_SECONDS = 5;
const CONNECT_TIMEOUT_MS = 10_000;
const KEEP_ALIVE_MS = 10_000;

// PostgreSQL's own limit on idle transactions misses a node that stopped halfway through a message.
const END_STALLED_HOLDERS = `
  select pg_terminate_backend(pid) from pg_stat_activity
  where pid in (select unnest(pg_blocking_pids(pid)) from pg_stat_activity
                where wait_event_type = 'Lock' and datname = current_database())
    and usename = current_user and application_name = current_setting('application_name')
    and wait_event in ('ClientRead', 'ClientWrite')
    and state_change < now() - interval '${STALLED_SECONDS} s'`;

export type Connection = Omit<pg.ClientConfig, 'password'>;

/** Ends the two waits that would not end by themselves: for a stalled node, and on a dead line. */
export class Watchdog {
  /** Every connection that is made with these settings is watched. */
  readonly connection: Connection;
  private readonly sockets = new Set<Socket>();
  private readonly pool: pg.Pool;
  private timer?: NodeJS.Timeout;
  private unansweredTicks?: number;

  constructor(url: string) {
    this.connection = {
      connectionString: url,
      application_name: 'countersign',
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      keepAlive: true,
      keepAliveInitialDelayMillis: KEEP_ALIVE_MS,
      stream: () => this.newSocket(),
    };
    // With no time limit of its own, so that silence while it connects counts too.
    const patient = { connectionTimeoutMillis: 0, idleTimeoutMillis: 0 };
    this.pool = new pg.Pool({ ...this.connection, ...patient, max: 1 });
    // The heartbeat reports a database that is away.
    this.pool.on('error', () => undefined);
  }

  start(): void {
    this.tick();
    this.timer = setInterval(() => this.tick(), TICK_MS).unref();
  }

  async stop(): Promise<void> {
    await this.pool.end();
    clearInterval(this.timer);
  }

  private newSocket(): Socket {
    const socket = new Socket();
    this.sockets.add(socket);
    return socket.once('close', () => this.sockets.delete(socket));
  }

  private tick(): void {
    if (this.unansweredTicks === undefined) void this.endStalledHolders();
    else if (++this.unansweredTicks === SILENT_TICKS) this.hangUp();
  }

  private async endStalledHolders(): Promise<void> {
    this.unansweredTicks = 0;
    const ended = await this.pool.query(END_STALLED_HOLDERS).catch(() => undefined);
    this.unansweredTicks = undefined;
    if (ended?.rowCount) logger.warn('Took a database lock from a node that has stalled.');
  }

  /** After a failover or a partition the old connections may never answer, and never close. */
  private hangUp(): void {
    logger.warn('The database has fallen silent. Connecting again.');
    for (const socket of this.sockets) socket.destroy();
  }
}
