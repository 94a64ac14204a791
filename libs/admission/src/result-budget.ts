import { setTimeout as sleep } from 'node:timers/promises';
import { FairQueue } from './fair-queue.js';

/** Results up to this size are bounded by the number of calls, and are never held back. */
export const LARGE_RESULT_BYTES = 128 * 1024;
/** How many vendors may finish a result past the budget. With two, a slow one holds up nobody. */
const OVERDRAFTS = 2;
const STORED_READS = 2;
const POLL_MS = 20;

export interface Source {
  pause(): void;
  resume(): void;
}

/** A large result on its way in. */
export interface Intake {
  source: Source;
  vendor: string;
  bytes: number;
  isPaused: boolean;
}

/**
 * The memory for large results. A result cannot be refused, since its call has run, so past the
 * budget it is left in the vendor's socket until there is room.
 */
export class ResultBudget {
  private arriving = 0;
  /** Whole results that are being recorded or sent on. */
  private held = 0;
  private readonly intakes = new Set<Intake>();
  /** Half-read results could fill the budget and wait for each other, so a few go on regardless. */
  private readonly overdrafts = new Map<string, Intake>();
  private readonly storedReads = new FairQueue(STORED_READS);
  private isWaking = false;

  constructor(private readonly limit: number) {}

  get bytes(): number {
    return this.arriving + this.held;
  }

  open(vendor: string, source: Source): Intake {
    const intake = { source, vendor, bytes: 0, isPaused: false };
    this.intakes.add(intake);
    return intake;
  }

  grow(intake: Intake, bytes: number): void {
    this.arriving += bytes - intake.bytes;
    intake.bytes = bytes;
    if (this.mayGoOn(intake)) return;
    intake.isPaused = true;
    intake.source.pause();
  }

  close(intake: Intake): void {
    this.intakes.delete(intake);
    if (this.overdrafts.get(intake.vendor) === intake) this.overdrafts.delete(intake.vendor);
    this.arriving -= intake.bytes;
    // A stream may go on after the event that paused it.
    if (intake.isPaused) setImmediate(() => intake.source.resume());
    this.wakeSoon();
  }

  hold(bytes: number): void {
    if (bytes > LARGE_RESULT_BYTES) this.held += bytes;
  }

  release(bytes: number): void {
    if (bytes <= LARGE_RESULT_BYTES) return;
    this.held -= bytes;
    this.wakeSoon();
  }

  /** Reads something large from the database, when it is the workspace's turn and there is room. */
  inTurn<T>(workspace: string, read: () => Promise<T>): Promise<T> {
    return this.storedReads.run(workspace, async () => {
      while (this.held >= this.limit) await sleep(POLL_MS);
      return read();
    });
  }

  private mayGoOn(intake: Intake): boolean {
    const { overdrafts, limit } = this;
    if (this.bytes <= limit || overdrafts.get(intake.vendor) === intake) return true;
    if (this.held >= limit || overdrafts.size >= OVERDRAFTS || overdrafts.has(intake.vendor))
      return false;
    overdrafts.set(intake.vendor, intake);
    return true;
  }

  /** Not at once: a result that has just arrived is about to be held. */
  private wakeSoon(): void {
    if (this.isWaking || this.intakes.size === 0) return;
    this.isWaking = true;
    setImmediate(() => {
      this.isWaking = false;
      for (const intake of this.intakes) {
        if (!intake.isPaused || !this.mayGoOn(intake)) continue;
        intake.isPaused = false;
        intake.source.resume();
      }
    });
  }
}
