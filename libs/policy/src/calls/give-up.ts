import { hasEnded, type Call, type CallEvent } from './call.js';

/**
 * Ends a call whose outcome was lost. A lost node had only calls that were running. After a restore,
 * even a call that waited may have been approved and sent since the backup was taken.
 */
export function giveUpCall(call: Call, reason: 'not_sent' | 'node_lost' | 'restored'): CallEvent[] {
  const isRunning = call.status === 'running';
  if (reason === 'restored' ? hasEnded(call) : !isRunning) return [];
  // A lookup changed nothing, so there is nothing for a person to settle.
  const isLookup = isRunning && call.request.decision.reason === 'lookup';
  const status = isLookup || reason === 'not_sent' ? 'failed' : 'outcome_unknown';
  return [{ type: 'CallFinished', data: { status, reason } }];
}
