import { setImmediate as nextTurn } from 'node:timers/promises';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import type pg from 'pg';
import { Database } from '#database';
import { EventLog, Pace } from '#event-log';
import { emptyTip, extend, signCheckpoint, tipOf, type Tip } from '#proof';
import { logger, shareRuns, Upkeep } from '#runtime';
import { Checkpoints } from './checkpoints.js';
import { SigningKeys } from './signing-keys.js';

const PAUSE_MS = 250;
const SEAL_EVERY_MS = 2000;
/** After a round of this many the next follows at once, while the log still has them in memory. */
const BUSY_EVENTS = 1000;
const ROUND_EVENTS = 100_000;

/** Chains each workspace's events and signs where each chain stands. Nodes take turns. */
@Injectable()
export class Sealer implements OnModuleDestroy {
  /** Resolves once everything that was in the log before this call is under a checkpoint. */
  readonly seal = shareRuns(() => this.catchUp());
  private readonly lockPool: pg.Pool;
  private readonly pace = new Pace();
  private sealed = 0;
  private dueAtMs?: number;

  constructor(
    private readonly log: EventLog,
    private readonly database: Database,
    private readonly checkpoints: Checkpoints,
    private readonly signingKeys: SigningKeys,
    upkeep: Upkeep,
  ) {
    this.lockPool = database.newPool({ max: 1 });
    upkeep.every(PAUSE_MS, 'seal the log', async () => {
      if (performance.now() >= (this.dueAtMs ??= 0)) await this.seal();
    });
  }

  /** A node that has served leaves nothing unsigned for as long as it is down. */
  async onModuleDestroy(): Promise<void> {
    if (this.dueAtMs === undefined) return;
    await this.seal().catch((err: unknown) => logger.warn({ err }, 'Could not seal the log.'));
  }

  private async catchUp(): Promise<void> {
    const head = await this.log.head();
    let sealed = await this.sealedPosition();
    const limit = this.pace.pageAt(head);
    this.dueAtMs = head - sealed >= BUSY_EVENTS ? 0 : performance.now() + SEAL_EVERY_MS;
    while (sealed < head)
      sealed = await this.database.locked(
        'sealer',
        (client) => this.round(head, limit, client),
        this.lockPool,
      );
  }

  private async round(head: number, limit: number, client: pg.PoolClient): Promise<number> {
    const tips = new Map<string, Tip>();
    let after = await this.sealedPosition();
    for (let read = 0; after < head && read < ROUND_EVENTS; read += limit) {
      const events = await this.log.readAll({ after, limit });
      if (events.length === 0) throw new Error('The log ends before its own head.');
      for (const event of events) {
        let tip = tips.get(event.workspace);
        if (!tip) tips.set(event.workspace, (tip = await this.tipOf(event.workspace)));
        extend(tip, event);
      }
      after = events.at(-1)!.position;
      // A page may come from memory, and calls must not wait for a whole round.
      await nextTurn();
    }
    if (tips.size === 0) return after;
    const { signer } = await this.signingKeys.current();
    await this.checkpoints.add(
      [...tips.values()].map((tip) => signCheckpoint(signer, tip, new Date())),
      client,
    );
    return (this.sealed = after);
  }

  private async tipOf(workspace: string): Promise<Tip> {
    const latest = await this.checkpoints.latest(workspace);
    return latest ? tipOf(latest) : emptyTip(workspace);
  }

  private async sealedPosition(): Promise<number> {
    const position = await this.checkpoints.sealedPosition();
    if (position < this.sealed)
      logger.error(
        { position, earlier: this.sealed },
        'Signed checkpoints have vanished from the database. Verify an export against a checkpoint that was kept outside.',
      );
    return (this.sealed = position);
  }
}
