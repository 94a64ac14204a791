const LEAST_EVENTS = 2000;
const MOST_EVENTS = 50_000;

/**
 * How many events a follower takes at once. On a full node every query waits for a long turn of the
 * event loop, so with pages of one size a follower would fall behind for good.
 */
export class Pace {
  private lastHead = Infinity;

  /** As many as have come since it last asked, with room for those that come while it reads. */
  pageAt(head: number): number {
    const arrived = head - this.lastHead;
    this.lastHead = head;
    return Math.min(Math.max(LEAST_EVENTS, 2 * arrived), MOST_EVENTS);
  }
}
