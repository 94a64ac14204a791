import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { createPostgresBackend, Queue, Worker, type Job } from 'bullmq';
import { Redis } from 'ioredis';
import type pg from 'pg';
import { Database } from '#database';
import { inBackground, logger, Settings } from '#runtime';
import { Vault } from '#vault';

const QUEUE = 'calls';
/** How soon the job of a worker that died before claiming its call goes to another. */
const LOCK_MS = 10_000;
const RECONNECT_MS = 1000;
/** Longer than a worker's blocking wait for a job. */
const SILENT_MS = 15_000;

/** Only a pointer: the log says whether the call may run. */
export interface CallJob {
  workspace: string;
  id: string;
}

/** Hands approved calls to the workers. Whatever it loses, the sweep adds again. */
@Injectable()
export class CallQueue implements OnApplicationShutdown {
  private queue?: Pick<Queue<CallJob>, 'add' | 'close'>;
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

  add(workspace: string, id: string): void {
    // While the queue is away, each sweep would leave another copy of the job in memory.
    if (this.adding.has(id)) return;
    this.adding.add(id);
    this.queue ??= this.open();
    const options = { jobId: id, removeOnComplete: true, removeOnFail: true };
    const added = this.queue.add('run', { workspace, id }, options);
    inBackground(
      'queue an approved call',
      added.finally(() => this.adding.delete(id)),
    );
  }

  /** Returns the function that stops taking jobs and waits for those in hand. */
  async consume(run: (job: CallJob) => Promise<void>): Promise<() => Promise<void>> {
    const inHand = new Set<Promise<void>>();
    const take = ({ data }: Pick<Job<CallJob>, 'data'>): Promise<void> => {
      const running = run(data).finally(() => inHand.delete(running));
      inHand.add(running);
      return running;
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
      worker.on('error', report).on('failed', (_job, error) => report(error));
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
    worker.on('error', report).on('failed', (_job, error) => report(error));
    await worker.waitUntilReady();
    return () => worker.close();
  }

  async onApplicationShutdown(): Promise<void> {
    await this.queue?.close();
    this.onRedis?.connection.disconnect();
  }

  private open(): Pick<Queue<CallJob>, 'add' | 'close'> {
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
