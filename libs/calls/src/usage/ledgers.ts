import { fileURLToPath } from 'node:url';
import { Injectable } from '@nestjs/common';
import { Cluster, Database } from '#database';
import { EventLog, Snapshots } from '#event-log';
import type { Ledger, Usage } from '#policy';
import { inBackground, Upkeep } from '#runtime';
import { Vault } from '#vault';
import { Bookkeeper } from './bookkeeper.js';
import { sumsId, UsageStream } from './usage-stream.js';

const SWEEP_MS = 60_000;
/** Far more than the nodes' clocks should differ. */
const CLOCK_MARGIN_MS = 300_000;

export interface Reserved<T> {
  outcome: T;
  /** Gives the reservation back, if the call is certain not to be sent on it. */
  release: () => Promise<unknown>;
}

/** Every workspace's usage. A workspace's is first read when it first has a limited call. */
@Injectable()
export class Ledgers {
  private readonly keepers = new Map<string, Bookkeeper>();
  private readonly snapshots: Snapshots;

  constructor(
    private readonly log: EventLog,
    private readonly vault: Vault,
    private readonly cluster: Cluster,
    database: Database,
    upkeep: Upkeep,
  ) {
    this.snapshots = new Snapshots(database, fileURLToPath(new URL('.', import.meta.url)));
    cluster.onAny('usage', (detail) => {
      const [workspace = '', node] = detail.split('/');
      if (node !== cluster.node) this.keepers.get(workspace)?.giveWay();
    });
    upkeep.every(SWEEP_MS, 'drop amounts that have left their windows', () =>
      log.dropAttachmentRange(sumsId(0), sumsId(Date.now() - CLOCK_MARGIN_MS)),
    );
  }

  /** Decides a call with what has been used so far and, if it is to be sent, reserves its share. */
  async reserve<T>(
    workspace: string,
    call: string,
    decide: (usage: Usage, ledger: Ledger) => T,
    sends: (outcome: T) => boolean,
  ): Promise<Reserved<T>> {
    const keeper = this.keepers.get(workspace) ?? (await this.open(workspace));
    let outcome!: T;
    const entry = await keeper.submit({
      call,
      decide: (usage, ledger) => sends((outcome = decide(usage, ledger))),
    });
    return { outcome, release: async () => entry && keeper.submit({ release: entry }) };
  }

  /** Looks at what every node has reserved so far, and reserves nothing. */
  async read<T>(workspace: string, look: (usage: Usage, ledger: Ledger) => T): Promise<T> {
    return (await this.reserve(workspace, '', look, () => false)).outcome;
  }

  private async open(workspace: string): Promise<Bookkeeper> {
    const key = await this.vault.keyFor({ workspace });
    const askForWay = (): void =>
      inBackground(
        'ask for a turn',
        this.cluster.signal(`usage:${workspace}/${this.cluster.node}`),
      );
    const keeper =
      this.keepers.get(workspace) ??
      new Bookkeeper(new UsageStream(workspace, this.log, this.snapshots, key), askForWay);
    this.keepers.set(workspace, keeper);
    return keeper;
  }
}
