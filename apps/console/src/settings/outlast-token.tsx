import type { ReactNode } from 'react';
import { useAll } from '../api/queries.js';
import { Choice } from '../ui/fields.js';
import { Time } from '../ui/time.js';

/** Shown only in a session whose token expires. */
export function OutlastToken(): ReactNode {
  const expiresAt = useAll('tokens', {}).data?.find(({ current }) => current)?.expiresAt;
  if (!expiresAt) return null;
  const hint = (
    <>
      Otherwise it ends no later than the token that you signed in with: <Time at={expiresAt} />
    </>
  );
  return <Choice type="checkbox" name="outlastToken" label="Let it outlast my token" hint={hint} />;
}
