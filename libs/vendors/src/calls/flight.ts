import type { JsonObject } from '#policy';
import { Errand } from '../errand.js';
import type { Link } from '../link.js';
import type { Question } from '../protocol/request.js';
import { timedOut } from '../protocol/setback.js';
import {
  VendorFailure,
  type Flight,
  type OutboundCall,
  type Outcome,
  type Progress,
} from '../types.js';
import { mirrorOf } from './mirror.js';
import { outcomeOf } from './result.js';

/** One `tools/call`, from its sending to its outcome. Every call passes here, so it stays lean. */
export class CallFlight implements Flight, Question {
  readonly method = 'tools/call';
  readonly params: string;
  readonly meta: string;
  readonly traceparent?: string;
  readonly outcome: Promise<Outcome>;
  private readonly errand: Errand;
  private readonly startedAt = performance.now();
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly link: Link,
    private readonly call: OutboundCall,
  ) {
    this.params = `"name":${JSON.stringify(call.tool)},"arguments":${call.argumentsJson}`;
    this.meta = `"countersign/idempotencyKey":${JSON.stringify(call.id)}`;
    this.traceparent = call.traceparent;
    if (call.traceparent) this.meta += `,"traceparent":"${call.traceparent}"`;
    this.errand = new Errand(link, call.caller, call.repeatable);
    this.outcome = this.fly();
  }

  cancel(): void {
    this.errand.stop(new VendorFailure('cancelled', 'The call was cancelled.'));
  }

  mayStillGo(): boolean {
    return this.call.mayStillGo?.() ?? true;
  }

  mirror(): string[] {
    return mirrorOf(this.call.tool, this.call.inputSchema, this.call.argumentsJson);
  }

  progressed({ progress, total, message }: JsonObject): void {
    if (typeof progress !== 'number') return;
    this.setLimit(performance.now() - this.startedAt);
    if (!this.call.onProgress) return;
    const update: Progress = { progress };
    if (typeof total === 'number') update.total = total;
    if (typeof message === 'string') update.message = this.link.hider.text(message);
    try {
      this.call.onProgress(update);
    } catch {
      // A listener that has gone must not cost the call its outcome.
    }
  }

  private async fly(): Promise<Outcome> {
    const { link, errand } = this;
    const place = link.begin(errand);
    this.setLimit(0);
    try {
      const answer = await errand.ask(this);
      return outcomeOf(answer, link.hider, link.settings.maxNesting);
    } catch (error) {
      const { code, message } = link.readable(error);
      const kind = errand.mayHaveRun && !this.call.repeatable ? 'unknown' : 'failed';
      return { kind, code, message };
    } finally {
      clearTimeout(this.timer);
      link.finish(place);
    }
  }

  /** One timer serves both limits: it is set for whichever comes first. */
  private setLimit(elapsedMs: number): void {
    const { vendorIdleSeconds, vendorCallSeconds } = this.link.settings;
    const leftMs = Math.ceil(vendorCallSeconds * 1000 - elapsedMs);
    const idleMs = vendorIdleSeconds * 1000;
    const expire = (): void =>
      this.errand.stop(
        idleMs < leftMs
          ? timedOut('answer or report progress', vendorIdleSeconds)
          : timedOut('finish the call', vendorCallSeconds),
      );
    // Past the limit the timer is left to fire, or a flood of progress could put it off for ever.
    if (leftMs <= 0) return;
    clearTimeout(this.timer);
    this.timer = setTimeout(expire, Math.min(idleMs, leftMs));
  }
}
