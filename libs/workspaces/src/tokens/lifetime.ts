import type { MemberPrincipal } from '#api';
import { Refusal, type Workspace } from '#policy';

/** What a token makes expires no later than the token, or an expiry would bind nobody. */
export function withinLifeOf<Made extends { expiresAt?: string }>(
  by: MemberPrincipal,
  workspace: Workspace,
  made: Made,
): Made {
  if (by.token === undefined) return made;
  const maker = [...workspace.credentials.values()].find(({ id }) => id === by.token);
  if (!maker)
    throw new Refusal('unauthenticated', 'unauthenticated', 'The token has ended. Get a new one.');
  const [expiresAt] = [made.expiresAt ?? [], maker.expiresAt ?? []].flat().sort();
  return { ...made, expiresAt };
}
