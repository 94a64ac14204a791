import { FairQueue, type Admission } from '#admission';
import { inBackground, type Settings } from '#runtime';

const LARGE_LENGTH = 512 * 1024;

/** Shares a worker between connections. An approved call waits its turn here, still unclaimed. */
export class Turns {
  private readonly queue: FairQueue;
  /** A second turn, for calls whose arguments are too large for a worker to hold many. */
  private readonly forLarge: FairQueue;
  private readonly inHand = new Map<string, Promise<void>>();
  private isStopped = false;

  constructor(
    private readonly admission: Admission,
    { workerConcurrency, maxRequestBytesInFlight, maxRequestBytes }: Settings,
  ) {
    this.queue = new FairQueue(workerConcurrency);
    this.forLarge = new FairQueue(Math.ceil(maxRequestBytesInFlight / maxRequestBytes));
  }

  has(call: string): boolean {
    return this.inHand.has(call);
  }

  /**
   * Resolves at once if the call has to wait, so that its job does not keep other connections' jobs
   * in the queue. If this node then dies, the sweep queues the call again.
   */
  async take(
    connection: string,
    call: string,
    run: (maxLength: number) => Promise<'large' | void>,
  ): Promise<void> {
    if (this.has(call)) return;
    const waits = !this.queue.hasRoomFor(connection);
    const ran = this.queue
      .run(connection, async () => {
        const lane = this.admission.laneOf(connection);
        await lane.waitToEnter();
        try {
          if (this.isStopped || (await run(LARGE_LENGTH)) !== 'large') return;
          await this.forLarge.run(connection, async () => this.isStopped || run(Infinity));
        } finally {
          lane.leave();
        }
      })
      .finally(() => this.inHand.delete(call));
    this.inHand.set(call, ran);
    if (waits) inBackground('run an approved call', ran);
    else await ran;
  }

  /** Waits for the calls that have started. The rest stay approved, for another worker. */
  async stop(): Promise<void> {
    this.isStopped = true;
    await Promise.allSettled(this.inHand.values());
  }
}
