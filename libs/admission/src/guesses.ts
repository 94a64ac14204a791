import { setTimeout as sleep } from 'node:timers/promises';
import type { Tally } from './overloaded.js';

const PAUSE_MS = 500;

/**
 * An allowance of wrong credentials for the whole node. It knows no addresses: behind a proxy they
 * are all one, or are whatever a header claims.
 */
export class Guesses {
  private left: number;
  private countedAt = performance.now();

  constructor(
    private readonly perMinute: number,
    private readonly tally: Tally,
  ) {
    this.left = perMinute;
  }

  get areSlowed(): boolean {
    const now = performance.now();
    const earned = ((now - this.countedAt) * this.perMinute) / 60_000;
    this.left = Math.min(this.perMinute, this.left + earned);
    this.countedAt = now;
    return this.left < 1;
  }

  /** Past the allowance a right guess waits as a wrong one does, so that speed tells nothing. */
  async judge(isRight: boolean): Promise<void> {
    if (this.areSlowed) {
      this.tally.count('guesses');
      await this.pause();
    } else if (!isRight) this.left--;
  }

  pause(): Promise<void> {
    return sleep(PAUSE_MS);
  }
}
