import type { Call } from './call.js';
import { giveUpCall } from './give-up.js';

it.each([
  ['running', 'lookup', 'node_lost', 'failed'],
  ['running', 'mode_allows', 'node_lost', 'outcome_unknown'],
  ['approved', 'mode_holds', 'node_lost', undefined],
  ['running', 'lookup', 'restored', 'failed'],
  ['waiting', 'mode_holds', 'restored', 'outcome_unknown'],
  ['succeeded', 'mode_allows', 'restored', undefined],
] as const)('a call that is %s for %s ends after %s as %s', (status, why, reason, ending) => {
  const call = { status, request: { decision: { reason: why } } } as Call;
  expect(giveUpCall(call, reason)).toEqual(
    ending ? [{ type: 'CallFinished', data: { status: ending, reason } }] : [],
  );
});
