import type { INestApplicationContext } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import type { MemberPrincipal, Page } from '#api';
import { CallList, CallStore, ListCalls, ListPlans, Plans } from '#calls';
import { Database } from '#database';
import { giveUpCall, known } from '#policy';
import { StopCalls } from '#rules';
import { Policies } from '#workspaces';
import { readMark, RESTORE_MARK } from './mark.js';

const ACTOR = 'operator';
const PAGE = 100;
const ADVICE =
  'Before you lift this stop, repeat any later revocations and erasures, and settle the calls of unknown outcome.';

export interface Stopped {
  workspaces: number;
  calls: number;
  plans: number;
}

/** Stops every workspace if the database is marked as restored. If cut off, it runs again. */
export function stopRestored(app: INestApplicationContext): Promise<Stopped | undefined> {
  return app.get(Database).locked(RESTORE_MARK, async (client) => {
    const reason = await readMark(client);
    if (reason === undefined) return undefined;
    await app.get(CallList).catchUp();
    const stopped = { workspaces: 0, calls: 0, plans: 0 };
    for (const workspace of await app.get(Policies).ids()) {
      const { members } = await app.get(Policies).current(workspace);
      const { id } = known([...members.values()].find(({ role }) => role === 'owner'));
      // An owner's view is only for listing. What is written is the operator's.
      const reader = { kind: 'member', workspace, id } as const;
      // Before the stop, which would cancel them and tell their agents that they never ran.
      stopped.calls += await giveUpCalls(app, reader);
      stopped.plans += await endPlans(app, reader);
      const stop = new StopCalls({ kind: ACTOR, workspace }, { reason: `${reason} ${ADVICE}` });
      await app.get(CommandBus).execute(stop);
      stopped.workspaces++;
    }
    await client.query(`drop table ${RESTORE_MARK}`);
    return stopped;
  });
}

async function giveUpCalls(app: INestApplicationContext, by: MemberPrincipal): Promise<number> {
  const store = app.get(CallStore);
  let count = 0;
  for (const status of ['waiting', 'approved', 'running'] as const)
    count += await forEachId(
      (after) => app.get(QueryBus).execute(new ListCalls(by, { status, after, limit: PAGE })),
      async (id) =>
        store.change(by.workspace, await store.load(by.workspace, id), ACTOR, (call) =>
          giveUpCall(call, 'restored'),
        ),
    );
  return count;
}

/** A plan's steps may have been used since, and would approve the same calls a second time. */
async function endPlans(app: INestApplicationContext, by: MemberPrincipal): Promise<number> {
  let count = 0;
  for (const status of ['waiting', 'approved'] as const)
    count += await forEachId(
      (after) => app.get(QueryBus).execute(new ListPlans(by, { status, after, limit: PAGE })),
      (id) =>
        app
          .get(Plans)
          .change(by.workspace, id, ACTOR, (plan) =>
            plan.status === status ? [{ type: 'PlanDenied', data: {} }] : [],
          ),
    );
  return count;
}

async function forEachId(
  list: (after?: string) => Promise<Page<{ id: string }>>,
  work: (id: string) => Promise<unknown>,
): Promise<number> {
  let count = 0;
  let after: string | undefined;
  do {
    const { items, next } = await list(after);
    await Promise.all(items.map(({ id }) => work(id)));
    count += items.length;
    after = next ?? undefined;
  } while (after);
  return count;
}
