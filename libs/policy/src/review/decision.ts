import type { PassField } from '../agents/grants.js';
import type { Facts, Finding } from '../rules/witness.js';
import type { Needs } from './needs.js';
import type { Reason } from './reasons.js';

/** The person for whom a call is made. `has` lists the values that their pass carries. */
export interface Person {
  id: string;
  kind: 'member' | 'visitor';
  has: PassField[];
}

export interface ReviewRequest {
  agent: string;
  /** The name that agents use. */
  tool: string;
  person?: Person;
  /** Never part of an event. */
  facts?: Facts;
}

/** What a decision rests on besides the policy. It holds no value from the arguments or the pass. */
export interface Grounds {
  rules?: Finding[];
  /** The time that a rule read. */
  now?: string;
  /** The calls that had counted towards the plan this month. */
  monthsCalls?: number;
}

/** How long a held call waits, where rules say. */
export interface Expiry {
  expirySeconds?: number;
  /** No admin set it, so it can shorten the instance's own expiry and never lengthen it. */
  expiryCapped?: true;
}

export type Decision = Grounds &
  (
    | { review: 'run' | 'refuse'; reason: Reason }
    | ({ review: 'hold'; reason: Reason; needs: Needs } & Expiry)
  );
