import { Refusal } from '#policy';

const SETTINGS = {
  requests: 'MAX_REQUESTS',
  workspace_requests: 'MAX_WORKSPACE_REQUESTS',
  agent_requests: 'MAX_AGENT_REQUESTS',
  request_bytes: 'MAX_REQUEST_BYTES_IN_FLIGHT',
  result_bytes: 'MAX_RESULT_BYTES_IN_FLIGHT',
  connection_calls: 'MAX_CONNECTION_CALLS',
  guesses: 'MAX_GUESSES_PER_MINUTE',
};

export type Bound = keyof typeof SETTINGS;

/** How often each bound has turned a request away, or slowed a guess. */
export class Tally {
  readonly counts = new Map((Object.keys(SETTINGS) as Bound[]).map((bound) => [bound, 0]));

  count(bound: Bound): void {
    this.counts.set(bound, this.counts.get(bound)! + 1);
  }

  /** It is 429 when the sender has used up its own share, and 503 when everybody's is gone. */
  refuse(bound: Bound, kind: 'too_many' | 'unavailable', what: string): Overloaded {
    this.count(bound);
    const advice = 'Nothing was run or recorded. Send it again in a second.';
    return new Overloaded(kind, `${what} (COUNTERSIGN_${SETTINGS[bound]}). ${advice}`);
  }
}

export class Overloaded extends Refusal {
  constructor(kind: 'too_many' | 'unavailable', message: string) {
    super(kind, 'overloaded', message);
  }
}
