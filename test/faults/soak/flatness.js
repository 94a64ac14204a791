import { median } from '../../bench/statistics.js';

const MEMORY_GROWTH = 1.1;
const MEMORY_SLACK_MB = 10;
const RATE_KEPT = 0.8;

/** The medians of a run's second quarter and of its last. The first is left to warming up. */
export function quartersOf(values) {
  const quarter = Math.floor(values.length / 4);
  return {
    early: median(values.slice(quarter, 2 * quarter)),
    late: median(values.slice(-quarter)),
  };
}

export const isFlat = ({ early, late }) => late <= early * MEMORY_GROWTH + MEMORY_SLACK_MB;
export const holdsUp = ({ early, late }) => late > 0 && late >= early * RATE_KEPT;
