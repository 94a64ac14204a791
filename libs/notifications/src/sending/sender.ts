import { Injectable } from '@nestjs/common';
import { CallStore, Payloads } from '#calls';
import { RawJson } from '#json';
import { inBackground, Routine, Upkeep } from '#runtime';
import { People } from '#workspaces';
import { Channels } from '../channels/channels.js';
import { Destinations } from '../channels/destinations.js';
import { Outbox, type Delivery } from '../deliveries/outbox.js';
import type { Item } from '../notice.js';
import { Carrier, type Outcome } from './carrier.js';

const TICK_MS = 1000;
const MAX_IN_FLIGHT = 100;
/** The pause after each failed attempt. After the last, the delivery has failed. */
const RETRY_SECONDS = [5, 30, 300, 1800, 7200, 18_000, 36_000, 36_000];
const MAX_RETRY_AFTER_SECONDS = 3600;
const MAX_ARGUMENTS_LENGTH = 8192;

/** Works off the outbox: one notice of a channel at a time, so a slow receiver delays no other. */
@Injectable()
export class Sender {
  private readonly inFlight = new Map<string, Promise<unknown>>();
  private claiming: Promise<unknown> = Promise.resolve();
  private isStopped = false;

  constructor(
    private readonly outbox: Outbox,
    private readonly channels: Channels,
    private readonly destinations: Destinations,
    private readonly carrier: Carrier,
    private readonly calls: CallStore,
    private readonly payloads: Payloads,
    private readonly people: People,
    upkeep: Upkeep,
  ) {
    const routine = new Routine('send notices', TICK_MS, () => this.startDue());
    const stop = async (): Promise<void> => {
      this.isStopped = true;
      await Promise.allSettled([routine.stop(), this.claiming]);
      await Promise.allSettled(this.inFlight.values());
    };
    upkeep.add({ start: () => routine.start(), stop });
  }

  /** Resolves once the attempts have begun. */
  startDue(): Promise<unknown> {
    const start = async (): Promise<void> => {
      if (this.isStopped) return;
      const busy = [...this.inFlight.keys()];
      for (const delivery of await this.outbox.claimDue(MAX_IN_FLIGHT - busy.length, busy)) {
        const attempt = this.attempt(delivery).finally(() =>
          this.inFlight.delete(delivery.channel),
        );
        this.inFlight.set(delivery.channel, attempt);
        inBackground(
          'send a notice',
          attempt.then(() => this.startDue()),
        );
      }
    };
    return (this.claiming = this.claiming.then(start, start));
  }

  /** If this throws, or the node dies, the claim runs out and the delivery is tried again. */
  async attempt(delivery: Delivery): Promise<void> {
    const at = new Date();
    const outcome = await this.carry(delivery);
    const { statusCode = null, problem = null } = outcome;
    const attempt = { at, succeeded: !problem, statusCode, problem };
    await this.outbox.record(delivery.id, attempt, pauseAfter(delivery, outcome));
  }

  private async carry(delivery: Delivery): Promise<Outcome> {
    const { workspace, topic } = delivery;
    const channel = (await this.channels.of(workspace)).get(delivery.channel);
    if (!channel) return { problem: 'The channel has been removed.', isFinal: true };
    if (!channel.enabled && topic !== 'test')
      return { problem: 'The channel is switched off.', isFinal: true };
    // A call that needs only its own person's consent is not for reviewers to read.
    const showsArguments = channel.includeArguments && topic !== 'call.needs_consent';
    const items = await this.withNames(
      workspace,
      showsArguments ? await this.withArguments(delivery) : delivery.items,
    );
    const destination = await this.destinations.of(workspace, channel);
    return this.carrier.carry(channel.kind, destination, { ...delivery, items });
  }

  private async withNames(workspace: string, items: Item[]): Promise<Item[]> {
    const ids = items.flatMap(({ member }) => member?.id ?? []);
    const details = await this.people.detailsOf(workspace, ids);
    return items.map(({ member, ...item }) => ({
      ...item,
      member: member && { id: member.id, name: details.get(member.id)?.name },
    }));
  }

  private async withArguments({ workspace, items }: Delivery): Promise<Item[]> {
    const texts = new Map<string | undefined, RawJson>();
    const ids = items.flatMap(({ call }) => call ?? []);
    // One at a time: each can be megabytes before it is found to be too long.
    for (const call of await this.calls.loadMany(workspace, ids)) {
      const json = await this.payloads.read(workspace, call, 'arguments');
      if (json && json.length <= MAX_ARGUMENTS_LENGTH) texts.set(call.id, new RawJson(json));
    }
    return items.map((item) => ({ ...item, arguments: texts.get(item.call) }));
  }
}

/** Nothing if it is not to be tried again. */
function pauseAfter({ topic, tries }: Delivery, outcome: Outcome): number | undefined {
  const { problem, isFinal, retryAfterSeconds = 0 } = outcome;
  const seconds = RETRY_SECONDS[tries - 1];
  if (!problem || isFinal || topic === 'test' || seconds === undefined) return undefined;
  // Spread out, so that a receiver which comes back is not met by all of them at once.
  const spread = seconds * (1 + Math.random() / 10);
  return Math.max(spread, Math.min(retryAfterSeconds, MAX_RETRY_AFTER_SECONDS));
}
