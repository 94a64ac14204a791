import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Accounts, Health } from '#connections';
import { Cluster } from '#database';
import {
  REASONS,
  type Call,
  type CallEvent,
  type Ending,
  type JsonObject,
  type Reason,
} from '#policy';
import { inBackground, Roster } from '#runtime';
import { tracer } from '#traces';
import type { DataKey } from '#vault';
import { Vendors, type Flight, type Outcome } from '#vendors';
import { CallStore } from '../record/call-store.js';
import { sealPayload } from '../record/payloads.js';
import type { HangUp, Line } from '../requesting/line.js';
import { textResult, type Answer } from '../waiting/answer.js';

/** A claim older than this may have been given up for lost while this node was paused. */
const FRESH_CLAIM_MS = 2000;
const RECORD_ATTEMPTS = 300;
const RECORD_PAUSE_MS = 1000;

/** A call whose `CallStarted` this node has just appended, with all that it takes to send it. */
export interface Claim {
  workspace: string;
  call: Call;
  /** By `performance.now()`, from before the append. */
  claimedAt: number;
  accountId: string;
  tool: string;
  inputSchema: JsonObject;
  argumentsJson: string;
  repeatable: boolean;
  key: DataKey;
  /** Set on a call that a repeat of its request can join. */
  joinKey?: string;
  line?: Line;
}

interface Running {
  claim: Claim;
  flight?: Flight;
  isCancelled?: boolean;
  leaving?: Promise<unknown>;
}

/** The one way to a vendor, for calls that run at once and for approved ones. */
@Injectable()
export class Forwarder {
  private readonly running = new Roster<Running>();
  private readonly abandoned = new Map<string, string>();

  constructor(
    private readonly store: CallStore,
    private readonly vendors: Vendors,
    private readonly accounts: Accounts,
    private readonly health: Health,
    private readonly cluster: Cluster,
  ) {
    cluster.onAny('cancel', (id) =>
      this.cancel(this.running.items.find(({ claim }) => claim.call.id === id)),
    );
  }

  get inFlight(): number {
    return this.running.size;
  }

  runningIds(): Set<string> {
    return new Set(this.running.items.map(({ claim }) => claim.call.id));
  }

  /** A write whose caller has gone, known here a moment before the log says so. */
  abandonedCall(joinKey: string): string | undefined {
    return this.abandoned.get(joinKey);
  }

  /** Sends the call once, and resolves when its outcome is durable. */
  async forward(claim: Claim): Promise<Answer> {
    const { workspace, call, accountId, line } = claim;
    const running: Running = { claim };
    const place = this.running.add(running);
    let resultBytes = 0;
    try {
      line?.onHangUp((how) => this.hangUp(running, how));
      if (line?.hungUp) this.hangUp(running, line.hungUp);
      const startedAt = performance.now();
      const outcome = await this.send(running);
      // It holds the request and the reply, which need not outlive the wait for the log.
      running.flight = undefined;
      if (outcome.kind === 'answered')
        this.vendors.results.hold((resultBytes = outcome.resultJson.length));
      const durationMs = Math.round(performance.now() - startedAt);
      line?.onHangUp(undefined);
      if (running.leaving) await running.leaving;
      if (outcome.kind !== 'answered') {
        const { connection } = call.request;
        const noted = this.health.noteFailure(workspace, connection, accountId, outcome.code);
        inBackground("note a connection's failure", noted);
        await Promise.allSettled([noted]);
      }
      return await this.record(claim, outcome, durationMs);
    } finally {
      this.running.remove(place);
      this.vendors.results.release(resultBytes);
      if (running.leaving && claim.joinKey) this.abandoned.delete(claim.joinKey);
    }
  }

  private async send(running: Running): Promise<Outcome> {
    const { workspace, call, accountId, line } = running.claim;
    const account =
      this.accounts.cached(accountId) ?? (await this.accounts.get(workspace, accountId));
    if (!account) return notSent('needs_sign_in', REASONS.needs_sign_in);
    const isStale = !this.stillHolds(running.claim.claimedAt);
    const heldAt = isStale ? performance.now() : running.claim.claimedAt;
    const isLost = isStale && (await this.store.load(workspace, call.id)).status !== 'running';
    if (isLost || running.isCancelled) return notSent('cancelled', 'The call was not sent.');
    const { tool, inputSchema, argumentsJson, repeatable } = running.claim;
    const { agent, person } = call.request;
    const span = tracer?.send(workspace, call, line);
    running.flight = this.vendors.forward(account, {
      id: call.id,
      tool,
      argumentsJson,
      inputSchema,
      repeatable,
      caller: person ? `${agent}/${person.id}` : agent,
      mayStillGo: () => this.stillHolds(heldAt),
      onProgress: line?.onProgress,
      traceparent: span?.traceparent,
    });
    return await (span ? span.until(running.flight.outcome) : running.flight.outcome);
  }

  /** Whether a claim that stood at that moment cannot have been given up since. */
  private stillHolds(moment: number): boolean {
    return performance.now() - moment < FRESH_CLAIM_MS || this.cluster.hasHeldLeaseSince(moment);
  }

  /** A write runs on when its caller merely goes away, and keeps its outcome for their return. */
  private hangUp(running: Running, how: HangUp): void {
    const { workspace, call, repeatable, joinKey } = running.claim;
    if (how === 'cancelled' || repeatable) this.cancel(running);
    if (!joinKey || running.leaving) return;
    this.abandoned.set(joinKey, call.id);
    const left = this.store.change(workspace, call, 'system', ({ status }) =>
      status === 'running' ? [{ type: 'CallerLeft', data: {} }] : [],
    );
    running.leaving = left.then(
      (changed) => (running.claim.call = changed.call),
      () => undefined,
    );
  }

  private cancel(running: Running | undefined): void {
    if (running) running.isCancelled = true;
    running?.flight?.cancel();
  }

  /** An answer that was paid for is not dropped because the log is away for a while. */
  private async record(claim: Claim, outcome: Outcome, durationMs: number): Promise<Answer> {
    const { workspace, key } = claim;
    const isAnswered = outcome.kind === 'answered';
    const resultJson = isAnswered ? outcome.resultJson : textResult(outcome.message, true);
    const attachment = sealPayload(key, claim.call.id, 'result', resultJson);
    const reason: Reason | undefined = isAnswered
      ? outcome.isError
        ? 'tool_error'
        : undefined
      : outcome.code;
    const data = { status: endingOf(outcome), reason, result: attachment.digest, durationMs };
    const events: CallEvent[] = [{ type: 'CallFinished', data }];
    const isMarked = claim.joinKey !== undefined || claim.call.uncollected;
    for (let attempt = 1; ; attempt++) {
      try {
        const call = attempt === 1 ? claim.call : await this.store.load(workspace, claim.call.id);
        // A late answer still counts after the call was given up for lost, until a person settles it.
        if (call.hasResult || call.reason === 'settled') return { call };
        const extras = { attachment, isMarked };
        const ended = await this.store.append(workspace, call, 'system', events, extras);
        if (ended) return { call: ended, resultJson };
      } catch (error) {
        if (attempt >= RECORD_ATTEMPTS) throw error;
        await sleep(RECORD_PAUSE_MS);
      }
    }
  }
}

function notSent(code: 'needs_sign_in' | 'cancelled', message: string): Outcome {
  return { kind: 'failed', code, message };
}

function endingOf(outcome: Outcome): Ending {
  if (outcome.kind === 'unknown') return 'outcome_unknown';
  return outcome.kind === 'failed' || outcome.isError ? 'failed' : 'succeeded';
}
