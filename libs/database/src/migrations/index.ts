import { audit } from './audit.js';
import { callHours } from './call-hours.js';
import { callTotals } from './call-totals.js';
import { calls } from './calls.js';
import { connections } from './connections.js';
import { eventLog } from './event-log.js';
import { eventStore } from './eventstore.js';
import { notifications } from './notifications.js';
import { signIn } from './sign-in.js';
import { vault } from './vault.js';

export const MIGRATIONS = [
  eventLog,
  vault,
  connections,
  calls,
  audit,
  signIn,
  notifications,
  callHours,
  callTotals,
  eventStore,
];
