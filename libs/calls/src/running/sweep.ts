import { Injectable } from '@nestjs/common';
import { Cluster, Database } from '#database';
import { EventLog } from '#event-log';
import { giveUpCall } from '#policy';
import { Upkeep } from '#runtime';
import { CallList } from '../reading/call-list.js';
import { CallStore } from '../record/call-store.js';
import { Reconsiderer } from '../waiting/reconsiderer.js';
import { CallQueue } from './call-queue.js';
import { Forwarder } from './forwarder.js';
import { UnsentCalls } from './unsent-calls.js';

const SWEEP_MS = 2000;
const MARKER_SWEEP_MS = 60_000;
/** Longer than a node takes to announce itself again after the database has restarted. */
const GRACE_SECONDS = 5;
const MAX_CALLS = 1000;

interface Found {
  workspace: string;
  id: string;
  node: string;
}

/** Picks up whatever a crash dropped, and expires what nobody decided. Every node may run it. */
@Injectable()
export class Sweep {
  private foremost = new Set<string>();
  private suspects = new Set<string>();

  constructor(
    private readonly database: Database,
    private readonly cluster: Cluster,
    private readonly list: CallList,
    private readonly store: CallStore,
    private readonly queue: CallQueue,
    private readonly forwarder: Forwarder,
    private readonly reconsiderer: Reconsiderer,
    private readonly unsent: UnsentCalls,
    log: EventLog,
    upkeep: Upkeep,
  ) {
    upkeep.every(SWEEP_MS, 'sweep the calls', () => this.sweep());
    upkeep.every(MARKER_SWEEP_MS, 'drop old markers', () => log.dropExpiredMarkers());
  }

  private async sweep(): Promise<void> {
    await this.list.catchUp();
    await this.queueAgain();
    await this.giveUpLost();
    for (const { workspace, id } of await this.find('waiting', 'and expires_at <= now()'))
      await this.reconsiderer.reconsider(workspace, [id]);
  }

  /** A job may be lost if its call is near the front in two sweeps running. A long line moves on. */
  private async queueAgain(): Promise<void> {
    const approved = await this.find(
      'approved',
      'order by row_number() over (partition by connection order by updated_at)',
    );
    for (const { workspace, id } of approved)
      if (this.foremost.has(id)) this.queue.addAgain({ workspace, id });
    this.foremost = new Set(approved.map(({ id }) => id));
  }

  /** A call is lost if, in two sweeps running, no live node has it in hand. */
  private async giveUpLost(): Promise<void> {
    const started = await this.find(
      'running',
      `and updated_at < now() - interval '${GRACE_SECONDS} s'`,
      null,
    );
    const live = started.length > 0 ? await this.cluster.leaseholders() : new Set();
    const inHand = this.forwarder.runningIds();
    const orphans = started.filter(({ id, node }) =>
      node === this.cluster.node ? !inHand.has(id) : !live.has(node),
    );
    const lost = orphans.filter(({ id }) => this.suspects.has(id));
    this.suspects = new Set(orphans.map(({ id }) => id));
    await Promise.all(
      lost.map(async ({ workspace, id }) =>
        this.store.change(workspace, await this.store.load(workspace, id), 'system', (call) =>
          giveUpCall(call, this.unsent.has(id) ? 'not_sent' : 'node_lost'),
        ),
      ),
    );
  }

  private find(status: string, more: string, limit: number | null = MAX_CALLS): Promise<Found[]> {
    return this.database.query(
      `select workspace, id, node from calls where status = '${status}' ${more} limit $1`,
      limit,
    );
  }
}
