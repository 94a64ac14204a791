import { Injectable } from '@nestjs/common';
import { actorOf, type Caller } from '#api';
import { EventLog } from '#event-log';
import { callStream, hasEnded, type Call } from '#policy';
import { CallStore, callUnknown } from '../record/call-store.js';
import type { Line } from '../requesting/line.js';

const POLL_MS = 1000;

/** Lets an agent wait for one of its calls, on any node, and collect its outcome. */
@Injectable()
export class Follower {
  constructor(
    private readonly log: EventLog,
    private readonly store: CallStore,
  ) {}

  /** A call belongs to its agent together with its person: neither sees it without the other. */
  async ownCall({ workspace, agent, person }: Caller, id: string): Promise<Call> {
    const call = await this.store.load(workspace, id);
    const { request } = call;
    if (request.agent !== agent || request.person?.id !== person?.id) throw callUnknown();
    return call;
  }

  /** The call once it has ended, or as it stands when the time is up or the agent has gone. */
  async follow(caller: Caller, loaded: Call, seconds: number, line?: Line): Promise<Call> {
    const waits = seconds > 0 && !hasEnded(loaded);
    const call = waits ? await this.wait(caller.workspace, loaded.id, seconds, line) : loaded;
    if (line?.hungUp) return call;
    const collected = await this.store.change(caller.workspace, call, actorOf(caller), (now) =>
      now.uncollected && hasEnded(now) && now.status !== 'outcome_unknown'
        ? [{ type: 'OutcomeCollected', data: {} }]
        : [],
    );
    return collected.call;
  }

  private async wait(workspace: string, id: string, seconds: number, line?: Line): Promise<Call> {
    const deadline = performance.now() + seconds * 1000;
    let wake = (): void => undefined;
    const stopWatching = this.log.watch(callStream(id), () => wake());
    line?.onHangUp(() => wake());
    try {
      for (;;) {
        // Armed before the read, so that a change during it is not slept through.
        const woken = new Promise<void>((resolve) => (wake = resolve));
        const call = await this.store.load(workspace, id);
        const leftMs = deadline - performance.now();
        if (hasEnded(call) || leftMs <= 0 || line?.hungUp) return call;
        const timer = setTimeout(wake, Math.min(leftMs, POLL_MS));
        await woken;
        clearTimeout(timer);
      }
    } finally {
      stopWatching();
    }
  }
}
