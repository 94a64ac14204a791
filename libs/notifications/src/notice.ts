import type { RawJson } from '#json';
import type { Reason } from '#policy';

export const TOPICS = [
  'call.waiting',
  'call.needs_consent',
  'call.outcome_unknown',
  'plan.waiting',
  'tool.changed',
  'sign_in.lapsed',
] as const;
export type Topic = (typeof TOPICS)[number];

interface Named {
  id: string;
  name: string;
}

/** One thing that needs a person, as a webhook's receiver sees it. */
export interface Item {
  /** Where in the console to deal with it. */
  url: string;
  reason: string;
  reasonCode?: Reason;
  call?: string;
  plan?: string;
  tool?: string;
  agent?: Named;
  connection?: Named;
  /** The one who alone can deal with it. Their name, like arguments, is never stored. */
  member?: { id: string; name?: string };
  expiresAt?: string;
  /** Read at each attempt and never stored, so that erasing a person reaches them too. */
  arguments?: RawJson;
}

/** One message. `count` can be more than the items that it spells out. */
export interface Notice {
  id: string;
  workspace: string;
  topic: Topic | 'test';
  createdAt: Date;
  count: number;
  items: Item[];
}
