import { Injectable } from '@nestjs/common';
import { timeIn } from '#api';
import { CallList, CallStore } from '#calls';
import { Database } from '#database';
import { EventLog } from '#event-log';
import type { CallStatus, Decision, Facts, Person, Reason } from '#policy';
import { Vault } from '#vault';
import { People } from '#workspaces';

const DEFAULT_PERIOD_MS = 30 * 86_400_000;
const PAGE_CALLS = 1000;
/** Larger payloads are read one at a time, so that a page never holds much. */
const SMALL_BYTES = 16_384;

export interface Period {
  workspace: string;
  agent: string;
  since: Date;
  tool?: string;
}

export interface PastCall {
  id: string;
  tool: string;
  person?: Person;
  status: CallStatus;
  requestedAt: Date;
  /** The values on its pass were kept with it. */
  hasValues: boolean;
  decision: Decision;
}

interface Row extends Pick<PastCall, 'id' | 'tool' | 'status'> {
  position: string;
  reason: Reason;
  atMs: number;
  isPlain: boolean;
}

export function sinceFrom(text: string | undefined): Date {
  return text === undefined ? new Date(Date.now() - DEFAULT_PERIOD_MS) : timeIn(text, 'since');
}

/** Nothing if the call's arguments have been erased, or were not fetched. */
export type ReadFacts = (call: PastCall) => Promise<Facts | undefined>;

/** An agent's past calls, and what was sealed beside them. */
@Injectable()
export class History {
  constructor(
    private readonly database: Database,
    private readonly log: EventLog,
    private readonly vault: Vault,
    private readonly list: CallList,
    private readonly store: CallStore,
    private readonly people: People,
  ) {}

  /** Oldest first, up to the calls that had been made when it began. */
  async *pages(period: Period): AsyncGenerator<PastCall[]> {
    const head = await this.log.head();
    await this.list.catchUp();
    for (let after = '0'; ;) {
      const rows = await this.rowsOf(period, after, head);
      if (rows.length === 0) return;
      after = rows.at(-1)!.position;
      // A row says all there is about a call that was for nobody and never waited.
      const ids = rows.flatMap(({ id, isPlain }) => (isPlain ? [] : id));
      const calls = ids.length > 0 ? await this.store.loadMany(period.workspace, ids) : [];
      const requests = new Map(calls.map(({ id, request }) => [id, request]));
      yield rows.map(({ id, tool, status, reason, atMs }) => {
        const { person, values, decision } = requests.get(id) ?? {};
        return {
          id,
          tool,
          person,
          status,
          requestedAt: new Date(Math.round(atMs)),
          hasValues: values !== undefined,
          decision: decision ?? { review: status === 'refused' ? 'refuse' : 'run', reason },
        };
      });
    }
  }

  private rowsOf({ agent, since, tool }: Period, after: string, head: number): Promise<Row[]> {
    return this.database.query(
      `select id, position, tool, status, reason, date_part('epoch', requested_at) * 1000 as "atMs",
         person is null and expires_at is null as "isPlain"
       from calls
       where agent = $1 and position > $2 and position <= $3 and requested_at >= $4
         and ($5::text is null or tool = $5)
       order by position limit ${PAGE_CALLS}`,
      agent,
      after,
      head,
      since,
      tool,
    );
  }

  /** Fetches these calls' facts together, and opens each when it is asked for. */
  async factsOf(workspace: string, calls: PastCall[]): Promise<ReadFacts> {
    const ids = calls.flatMap(({ id, hasValues }) =>
      hasValues ? [`${id}:arguments`, `${id}:values`] : `${id}:arguments`,
    );
    // A pass's values are kept with a call only if a rule read them. Otherwise the latest stand in.
    const people = calls.flatMap(({ person, hasValues }) => (hasValues ? [] : (person?.id ?? [])));
    const [small, details] = await Promise.all([
      this.log.attachments(ids, SMALL_BYTES),
      this.people.detailsOf(workspace, people),
    ]);

    return async ({ id, person, hasValues }) => {
      const subject = { workspace, person: person?.id };
      const key = this.vault.cachedKey(subject) ?? (await this.vault.existingKey(subject));
      const open = async (name: string): Promise<string | undefined> => {
        const sealed = small.has(name) && (small.get(name) ?? (await this.log.attachment(name)));
        return sealed ? key?.open(name, sealed).text : undefined;
      };
      const text = await open(`${id}:arguments`);
      if (text === undefined) return undefined;
      const kept = hasValues && (await open(`${id}:values`));
      const latest = person && { id: person.id, ...details.get(person.id) };
      return { arguments: text, values: kept ? (JSON.parse(kept) as Facts['values']) : latest };
    };
  }
}
