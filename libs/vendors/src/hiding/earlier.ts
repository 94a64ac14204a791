import { signatureOf } from '../sign-in/fixed.js';
import { readStored } from '../sign-in/oauth/stored.js';
import type { Account } from '../types.js';
import { SHORT } from './secrets.js';

/** Each one is looked for in every result. */
const MAX_EARLIER = 8;

/**
 * What the account that replaces this one must go on hiding, newest first. A short secret is left
 * out: it is more likely a slip, and would hide an ordinary word for good.
 */
export async function secretsLeftBy(account: Account): Promise<string[]> {
  const secrets = new Set([...(await ownSecrets(account)), ...(account.earlierSecrets ?? [])]);
  return [...secrets].filter(({ length }) => length >= SHORT).slice(0, MAX_EARLIER);
}

async function ownSecrets({ auth, tokens: cell }: Account): Promise<readonly string[]> {
  if (auth.type !== 'oauth') return signatureOf(auth).secrets;
  const { tokens } = await readStored(cell);
  return [auth.clientSecret?.trim(), tokens?.access, tokens?.refresh].flatMap((one) => one ?? []);
}
