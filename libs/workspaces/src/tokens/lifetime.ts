import type { MemberPrincipal } from '#api';
import type { NewCredential, Workspace } from '#policy';
import { unauthenticated } from '../credentials/authenticator.js';

/** A token expires no later than the one that it was made with, or an expiry would bind nobody. */
export function withinLifeOf(
  by: MemberPrincipal,
  workspace: Workspace,
  token: NewCredential,
): NewCredential {
  if (by.token === undefined) return token;
  const maker = [...workspace.credentials.values()].find(({ id }) => id === by.token);
  if (!maker) throw unauthenticated();
  const [expiresAt] = [token.expiresAt ?? [], maker.expiresAt ?? []].flat().sort();
  return { ...token, expiresAt };
}
