import { Refusal } from '#policy';
import { logger } from './logger.js';

/** SQLSTATE classes: a broken connection, no room for one, and a server that is stopping. */
const STATES = /^(?:08|53300|57P0)/;
/** `pg` gives its own errors no code. */
const MESSAGES =
  /^(?:Connection terminated|Client has encountered a connection error|timeout exceeded when trying to connect|timeout expired)/;
const SOCKET_CALLS = new Set(['connect', 'read', 'write', 'getaddrinfo']);

/** In an outage every request fails in the same way. */
const REPORT_EVERY_MS = 5000;
let reportedAtMs = -Infinity;

/** Whether an error says that the database is out of reach, and nothing about the statement. */
export function isOutage(error: unknown): boolean {
  const { code = '', message = '', syscall = '' } = (error ?? {}) as Partial<NodeJS.ErrnoException>;
  return STATES.test(code) || MESSAGES.test(message) || SOCKET_CALLS.has(syscall);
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

export function refuse(err: unknown): never {
  throw logUnavailable(err);
}
