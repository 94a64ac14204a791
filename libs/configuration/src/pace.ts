import { setImmediate as nextTurn } from 'node:timers/promises';

const SLICE_MS = 20;

/** Awaited between the steps of long work, so that calls are served meanwhile. */
export type Pace = () => Promise<void>;

/** Work that fits in one slice is never interrupted. */
export function newPace(): Pace {
  let sliceBegan = performance.now();
  return async () => {
    if (performance.now() - sliceBegan < SLICE_MS) return;
    await nextTurn();
    sliceBegan = performance.now();
  };
}
