import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { createPostgresBackend, Queue, Worker, type Job } from 'bullmq';
import { Redis } from 'ioredis';
import type pg from 'pg';
import { Database } from '#database';
import { inBackground, logger, Settings, shareRuns } from '#runtime';
import { Vault } from '#vault';

const QUEUE = 'calls';
/** Few enough that a large approval is spread over the workers. */
const MAX_JOB_CALLS = 32;
/** How soon the job of a worker that died before claiming its call goes to another. */
const LOCK_MS = 10_000;
const RECONNECT_MS = 1000;
/** Longer than a worker's blocking wait for a job. */
const SILENT_MS = 15_000;

/** Only a pointer: the log says whether the call may run. */
export interface CallPointer {
  workspace: string;
  id: string;
}

type Jobs = Pick<Queue<CallPointer[]>, 'add' | 'close'>;

/** Hands approved calls to the workers. Whatever it loses, the sweep adds again. */
@Injectable()
export class CallQueue implements OnApplicationShutdown {
  private queue?: Jobs;
  private readonly due: CallPointer[] = [];
  private readonly addDue = shareRuns(async () => {
    const calls = this.due.splice(0);
    while (calls.length > 0) await this.addJob(calls.splice(0, MAX_JOB_CALLS));
  });
  private readonly adding = new Set<string>();
  private readonly onPostgres;
  private readonly onRedis?: { connection: Redis; prefix: string };

  constructor(
    database: Database,
    vault: Vault,
    private readonly settings: Settings,
  ) {
    // The log is what must be durable, so the queue's commits need not wait for the disk.
    const connection = { ...database.connection, options: '-c synchronous_commit=off' };
    // BullMQ migrates on a connection with no listener, whose loss would end the process.
    const onConnect = (client: pg.ClientBase): unknown => client.on('error', () => undefined);
    this.onPostgres = { connection: { ...connection, onConnect, max: 6, migrate: true } };
    if (!settings.redisUrl) return;
    this.onRedis = {
      // Not lazily: BullMQ gives up for good on a lazy connection whose first try fails.
      connection: new Redis(settings.redisUrl, {
        maxRetriesPerRequest: null,
        socketTimeout: SILENT_MS,
        retryStrategy: () => RECONNECT_MS,
      }).on('error', report),
      // Two instances on one Redis must not take each other's jobs.
      prefix: `countersign-${vault.keyedHash('queue').slice(0, 12)}`,
    };
  }

  /** Whether it has a working connection to Redis. Nothing if the queue is in PostgreSQL. */
  get reachesRedis(): boolean | undefined {
    return this.onRedis && this.onRedis.connection.status === 'ready';
  }

  /** Calls that are approved together share a job, which costs more than the rest of a call. */
  add(call: CallPointer): void {
    if (this.due.push(call) === 1) inBackground('queue approved calls', this.addDue());
  }

  /** For a call whose job may be lost. However often it is added so, it gets one more job. */
  addAgain(call: CallPointer): void {
    // While the queue is away, each sweep would leave another copy of the job in memory.
    if (this.adding.has(call.id)) return;
    this.adding.add(call.id);
    const added = this.addJob([call], call.id).finally(() => this.adding.delete(call.id));
    inBackground('queue an approved call again', added);
  }

  /** Returns the function that stops taking jobs and waits for those in hand. */
  async consume(run: (call: CallPointer) => Promise<void>): Promise<() => Promise<void>> {
    const inHand = new Set<Promise<unknown>>();
    const take = async ({ data }: Pick<Job<CallPointer[]>, 'data'>): Promise<void> => {
      const running = Promise.all(data.map((call) => run(call).catch(report)));
      inHand.add(running);
      await running;
      inHand.delete(running);
    };
    const options = {
      concurrency: this.settings.workerConcurrency,
      lockDuration: LOCK_MS,
      stalledInterval: LOCK_MS / 2,
    };
    if (this.onRedis) {
      // Calls that need no review go on without Redis, so neither a start nor a stop waits for it.
      const worker = new Worker(QUEUE, take, {
        ...this.onRedis,
        ...options,
        runRetryDelay: RECONNECT_MS,
      });
      worker.on('error', report);
      return async () => {
        await worker.close(!this.reachesRedis);
        await Promise.allSettled(inHand);
      };
    }
    const worker = new Worker(
      QUEUE,
      take,
      { ...this.onPostgres, ...options },
      createPostgresBackend,
    );
    worker.on('error', report);
    await worker.waitUntilReady();
    return () => worker.close();
  }

  async onApplicationShutdown(): Promise<void> {
    await this.queue?.close();
    this.onRedis?.connection.disconnect();
  }

  private addJob(calls: CallPointer[], jobId?: string): Promise<unknown> {
    this.queue ??= this.open();
    return this.queue.add('run', calls, { jobId, removeOnComplete: true, removeOnFail: true });
  }

  private open(): Jobs {
    const queue = this.onRedis
      ? new Queue(QUEUE, this.onRedis).on('error', report)
      : new Queue(QUEUE, this.onPostgres, createPostgresBackend).on('error', report);
    // BullMQ keeps a failure to get ready for good, so the next job needs a new queue.
    const discard = (): Promise<void> => {
      this.queue = undefined;
      return queue.close();
    };
    inBackground('open the queue', queue.waitUntilReady().catch(discard));
    return queue;
  }
}

function report(err: Error): void {
  logger.warn({ err }, 'The queue of approved calls met an error. The sweep will try again.');
}
