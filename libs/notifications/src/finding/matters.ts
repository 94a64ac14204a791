import { Injectable } from '@nestjs/common';
import { CallStore } from '#calls';
import { Health } from '#connections';
import { Database } from '#database';
import { explain, known, REASONS, type CallStatus, type Connection, type Workspace } from '#policy';
import { Settings } from '#runtime';
import type { Item, Topic } from '../notice.js';

/** Review comes first among the waits, so this fits a call that needs none or has had it. */
const CONSENT_ALONE = 'consent%';
const PLAN_WAITS = 'The agent asks for several calls to be decided together.';
const VANISHED =
  'The server no longer lists the tool. If it comes back, it must be confirmed again.';

/** What needs a person now. A matter keeps its key until it is dealt with, or arises anew. */
export interface OpenMatters {
  /** Selects a column `key`. It may use the workspace as $1, and must use `value` as $2. */
  sql: string;
  value: unknown;
  describe(keys: string[]): Promise<Item[]>;
}

/** Finds matters in what is kept anyway, so the call path does nothing for notices. */
@Injectable()
export class Matters {
  constructor(
    private readonly settings: Settings,
    private readonly store: CallStore,
    private readonly health: Health,
    private readonly database: Database,
  ) {}

  async open(workspace: Workspace, topic: Topic): Promise<OpenMatters> {
    switch (topic) {
      case 'call.waiting':
        return this.calls(workspace, 'waiting', '%review%');
      case 'call.needs_consent':
        return this.calls(workspace, 'waiting', CONSENT_ALONE);
      case 'plan.waiting':
        return this.plans(workspace);
      case 'call.outcome_unknown':
        return this.calls(workspace, 'outcome_unknown', '%');
      case 'tool.changed':
        return listed(this.changedTools(workspace));
      case 'sign_in.lapsed':
        return listed(await this.lapsedSignIns(workspace));
    }
  }

  private calls(workspace: Workspace, status: CallStatus, waitingFor: string): OpenMatters {
    const describe = async (keys: string[]): Promise<Item[]> => {
      const ids = keys.map((key) => key.slice(0, key.indexOf('/')));
      const calls = await this.store.loadMany(workspace.id, ids);
      return calls
        .filter((call) => call.status === status)
        .map((call) => ({
          url: `${this.settings.baseUrl}/calls/${call.id}`,
          call: call.id,
          tool: call.request.tool,
          agent: named(call.request.agent, workspace.agents),
          connection: named(call.request.connection, workspace.connections),
          reason: explain(workspace, call),
          reasonCode: call.reason,
          ...(waitingFor === CONSENT_ALONE && {
            member: { id: known(call.request.person).id },
            reason: REASONS.needs_consent,
            reasonCode: 'needs_consent' as const,
          }),
          expiresAt: status === 'waiting' ? call.expiresAt?.toISOString() : undefined,
        }));
    };
    // With the time, because an approved call can come to wait again.
    const sql = `select id || '/' || extract(epoch from updated_at) as key from calls
      where status = '${status}' and workspace = $1 and waiting_for like $2`;
    return { sql, value: waitingFor, describe };
  }

  private plans(workspace: Workspace): OpenMatters {
    const describe = async (ids: string[]): Promise<Item[]> => {
      const plans = await this.database.query<{ id: string; agent: string; expiresAt: Date }>(
        'select id, agent, expires_at as "expiresAt" from plans where id = any ($1) order by position',
        ids,
      );
      return plans.map(({ id, agent, expiresAt }) => ({
        url: `${this.settings.baseUrl}/plans/${id}`,
        plan: id,
        agent: named(agent, workspace.agents),
        reason: PLAN_WAITS,
        expiresAt: expiresAt.toISOString(),
      }));
    };
    const sql = `select id::text as key from plans
      where workspace = $1 and status = $2 and expires_at > now()`;
    return { sql, value: 'waiting', describe };
  }

  private changedTools(workspace: Workspace): Map<string, Item> {
    const items = new Map<string, Item>();
    for (const tool of workspace.tools.values())
      if (tool.changed)
        // Not by fingerprint: a vendor that changes a tool at every listing is told of once.
        items.set(`${tool.agentName}/${tool.confirmations.at(-1)?.version}`, {
          ...this.about(workspace, tool.connection),
          tool: tool.agentName,
          reason: tool.listed ? REASONS.changed : VANISHED,
          reasonCode: 'changed',
        });
    return items;
  }

  /** One that has never been listed has not lapsed: its owner is still setting it up. */
  private async lapsedSignIns(workspace: Workspace): Promise<Map<string, Item>> {
    const used = [...workspace.connections.values()].filter(({ tools }) => tools.size > 0);
    const accounts = used.flatMap(accountsOf);
    const [checked, refused] = await Promise.all([
      this.health.of(used.map(({ id }) => id)),
      this.health.refusedAmong(accounts.map(({ id }) => id)),
    ]);
    const why = { reason: REASONS.needs_sign_in, reasonCode: 'needs_sign_in' } as const;
    return new Map(
      accounts
        .filter(
          ({ id, connection, member }) =>
            refused.has(id) || (!member && checked.get(connection)?.status === 'needs_sign_in'),
        )
        .map(({ id, connection, member }) => [
          id,
          { ...this.about(workspace, connection), member, ...why },
        ]),
    );
  }

  private about({ connections }: Workspace, id: string): Pick<Item, 'url' | 'connection'> {
    return {
      url: `${this.settings.baseUrl}/connections/${id}`,
      connection: named(id, connections),
    };
  }
}

function accountsOf({
  id: connection,
  account,
  accountId,
  people,
}: Connection): { id: string; connection: string; member?: Item['member'] }[] {
  if (account === 'shared') return [{ id: accountId, connection }];
  return [...people].flatMap(([member, { accountId: id }]) =>
    id ? { id, connection, member: { id: member } } : [],
  );
}

function named(id: string, all: ReadonlyMap<string, { name: string }>): Item['agent'] {
  return { id, name: all.get(id)?.name ?? '(removed)' };
}

function listed(items: Map<string, Item>): OpenMatters {
  return {
    sql: 'select unnest($2::text[]) as key',
    value: [...items.keys()],
    describe: async (keys) => keys.flatMap((key) => items.get(key) ?? []),
  };
}
