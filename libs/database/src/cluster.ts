import { EventEmitter } from 'node:events';
import pg from 'pg';
import { newId, Routine } from '#runtime';
import type { Database } from './database.js';

export const SIGNAL_CHANNEL = 'countersign';
const HEARTBEAT_MS = 2000;
const SILENT_SECONDS = 15;
/** For this long after a heartbeat, nobody gives up a node's calls. */
const LEASE_SECONDS = 5;
const RECONNECTED = Symbol('reconnected');

/** The nodes that share the database: which are alive, and wake-up signals between them. */
export class Cluster {
  readonly node = newId();
  private readonly signals = new EventEmitter().setMaxListeners(0);
  private readonly heartbeat = new Routine('reach the database', HEARTBEAT_MS, () => this.beat());
  private client?: pg.Client;
  /** By `performance.now()`. */
  private lease = { from: Infinity, until: 0 };

  constructor(private readonly database: Database) {}

  async join(): Promise<void> {
    await this.beat();
    await this.database.query("delete from nodes where seen_at < now() - interval '1 day'");
    this.heartbeat.start();
  }

  async leave(): Promise<void> {
    await this.heartbeat.stop();
    await this.client?.end();
  }

  /** A killed process loses its connection at once. A paused or cut-off one falls silent. */
  liveNodes(): Promise<Set<string>> {
    return this.nodes(0);
  }

  /** The live nodes, and those that may not know yet that they have been cut off. */
  leaseholders(): Promise<Set<string>> {
    return this.nodes(LEASE_SECONDS);
  }

  /** Whether this node has been a leaseholder at every moment since then, by `performance.now()`. */
  hasHeldLeaseSince(moment: number): boolean {
    return this.lease.from <= moment && performance.now() < this.lease.until;
  }

  /** Signals can be lost, so nothing may depend on one for more than speed. */
  async signal(topic: string): Promise<void> {
    await this.database.query('select pg_notify($1, $2)', SIGNAL_CHANNEL, topic);
  }

  /** Returns the function that stops listening. */
  on(topic: string, listener: () => void): () => void {
    this.signals.on(topic, listener);
    return () => this.signals.off(topic, listener);
  }

  /** Hears every signal whose topic is `<kind>:<detail>`. */
  onAny(kind: string, listener: (detail: string) => void): void {
    this.signals.on(`${kind}:*`, listener);
  }

  /** Signals sent while the database was out of reach are gone. */
  onReconnect(listener: () => void): void {
    this.signals.on(RECONNECTED, listener);
  }

  private async nodes(graceSeconds: number): Promise<Set<string>> {
    const rows = await this.database.query<{ id: string }>(
      `select id from nodes left join pg_stat_activity on pid = backend_pid
       where seen_at > now() - make_interval(secs => case when pid is null then $1::int else $2 end)`,
      graceSeconds,
      SILENT_SECONDS,
    );
    return new Set([this.node, ...rows.map(({ id }) => id)]);
  }

  private hear(topic: string): void {
    const colon = topic.indexOf(':');
    this.signals.emit(topic);
    this.signals.emit(`${topic.slice(0, colon)}:*`, topic.slice(colon + 1));
  }

  private async beat(): Promise<void> {
    const isNew = !this.client;
    const client = (this.client ??= new pg.Client({
      ...this.database.connection,
      query_timeout: 10_000,
    }));
    try {
      if (isNew) {
        // The next heartbeat meets the same error, and connects again.
        client.on('error', () => undefined);
        client.on('notification', ({ payload = '' }) => this.hear(payload));
        await client.connect();
        await client.query(`listen ${SIGNAL_CHANNEL}`);
      }
      const until = performance.now() + LEASE_SECONDS * 1000;
      await client.query(
        `insert into nodes values ($1, pg_backend_pid(), now())
         on conflict (id) do update set backend_pid = excluded.backend_pid, seen_at = now()`,
        [this.node],
      );
      const now = performance.now();
      this.lease = { from: now < this.lease.until ? this.lease.from : now, until };
      if (isNew) this.signals.emit(RECONNECTED);
    } catch (error) {
      this.client = undefined;
      client.connection.stream.destroy();
      throw error;
    }
  }
}
