import { Refusal } from '#policy';
import { logger } from './logger.js';

/** A broken socket, or the SQLSTATE of a broken connection, a full server or one that is stopping. */
const CODES = /^(?:ECONNRESET|EPIPE|ETIMEDOUT|08|53300|57P0)/;
/** `pg` gives its own errors no code. */
const MESSAGES =
  /^(?:Connection terminated|Client has encountered a connection error|timeout exceeded when trying to connect|timeout expired)/;
const DIALLING = new Set(['connect', 'getaddrinfo']);

/** In an outage every request fails in the same way. */
const REPORT_EVERY_MS = 5000;
let reportedAtMs = -Infinity;

/** Whether an error says that the database is out of reach, and nothing about the statement. */
export function isOutage(error: unknown): boolean {
  const { code = '', message = '', syscall = '' } = (error ?? {}) as Partial<NodeJS.ErrnoException>;
  return CODES.test(code) || MESSAGES.test(message) || DIALLING.has(syscall);
}

/** Reports why the log could not be used, and gives the refusal that callers get. */
export function logUnavailable(err: unknown): Refusal {
  if (performance.now() - reportedAtMs > REPORT_EVERY_MS) {
    reportedAtMs = performance.now();
    logger.error({ err }, 'Could not use the event log.');
  }
  return new Refusal(
    'unavailable',
    'log_unavailable',
    'Countersign cannot reach its log, and runs nothing without it. Try again shortly.',
  );
}

export function throwLogUnavailable(err: unknown): never {
  throw logUnavailable(err);
}
