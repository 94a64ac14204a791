import { useMe } from '../api/me.js';
import { LIVE_MS, useAll } from '../api/queries.js';

/** How many plans wait for a reviewer, and how many for this member's consent. */
export function useWaitingPlans(): { review: number; consent: number } {
  const me = useMe();
  const { data = [] } = useAll('plans', { status: 'waiting' }, { refetchInterval: 5 * LIVE_MS });
  const mine = data.filter(({ person }) => person === me.id);
  return {
    review: data.filter(({ waitingFor }) => waitingFor.includes('review')).length,
    consent: mine.filter(({ waitingFor }) => waitingFor.includes('consent')).length,
  };
}
