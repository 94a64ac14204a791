import type { Tally } from './overloaded.js';
import type { Share } from './share.js';

/** The last fifth of the places is kept for agents that have no more than that many requests open. */
const RESERVE = 0.2;

/** The calls that this node has in flight on one connection. */
export class Lane {
  private calls = 0;
  private readonly waiting: (() => void)[] = [];
  private readonly reserve: number;

  constructor(
    private readonly limit: number,
    private readonly tally: Tally,
  ) {
    this.reserve = Math.floor(limit * RESERVE);
  }

  /** Throws `Overloaded` if the agent may not have a place now. */
  enter(agent: Share): void {
    const { calls, limit, reserve } = this;
    if (calls >= limit) {
      const what = `This tool's vendor has ${limit} calls in flight, which is the limit`;
      throw this.tally.refuse('connection_calls', 'unavailable', what);
    }
    if (calls >= limit - reserve && agent.requests > reserve) {
      const what = `This tool's vendor is busy, and the rest of its ${limit} places are kept for other agents`;
      throw this.tally.refuse('connection_calls', 'too_many', what);
    }
    this.calls++;
  }

  /** For an approved call, which is never refused, and goes before those that have yet to come. */
  async waitToEnter(): Promise<void> {
    if (this.calls < this.limit) this.calls++;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
  }

  leave(): void {
    if (this.waiting.length > 0) this.waiting.shift()!();
    else this.calls--;
  }
}
