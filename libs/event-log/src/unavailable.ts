import { Refusal } from '#policy';
import { logger } from '#runtime';

/** In an outage every request fails in the same way. */
const REPORT_EVERY_MS = 5000;
let reportedAtMs = -Infinity;

/** Reports why the log could not be used, and gives the refusal that callers get. */
export function logUnavailable(err: unknown): Refusal {
  if (performance.now() - reportedAtMs > REPORT_EVERY_MS) {
    reportedAtMs = performance.now();
    logger.error({ err }, 'Could not use the event log.');
  }
  return new Refusal(
    'unavailable',
    'log_unavailable',
    'Countersign cannot reach its log, so it does nothing. Try again shortly.',
  );
}

export function refuse(err: unknown): never {
  throw logUnavailable(err);
}
