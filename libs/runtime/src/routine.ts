import { setTimeout as sleep } from 'node:timers/promises';
import { logger } from './logger.js';

/** Background work that repeats, one run at a time, and outlives its own failures. */
export class Routine {
  private readonly stopping = new AbortController();
  private running?: Promise<void>;

  constructor(
    private readonly what: string,
    private readonly pauseMs: number,
    private readonly work: () => Promise<unknown>,
  ) {}

  start(): void {
    this.running ??= this.repeat();
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.running;
  }

  private async repeat(): Promise<void> {
    const { signal } = this.stopping;
    let failing = false;
    while (!signal.aborted) {
      try {
        await this.work();
        failing = false;
      } catch (err) {
        if (!failing) logger.warn({ err }, `Could not ${this.what}. Trying again.`);
        failing = true;
      }
      await sleep(this.pauseMs, undefined, { signal }).catch(() => undefined);
    }
  }
}

/** Callers share runs of `work`, and each gets one that started after it asked. */
export function shareRuns<T>(work: () => Promise<T>): () => Promise<T> {
  let current: Promise<unknown> = Promise.resolve();
  let next: Promise<T> | undefined;
  const run = (): Promise<T> => {
    next = undefined;
    return work();
  };
  return () => {
    if (!next) current = next = current.then(run, run);
    return next;
  };
}

/** Looks up one key. Keys that are asked for while a look-up is under way share the next one. */
export function shareLookups<Value>(
  find: (keys: string[]) => Promise<Map<string, Value>>,
): (key: string) => Promise<Value | undefined> {
  const keys: string[] = [];
  const run = shareRuns(() => find([...new Set(keys.splice(0))]));
  return async (key) => {
    keys.push(key);
    return (await run()).get(key);
  };
}
