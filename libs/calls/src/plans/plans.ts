import { Injectable } from '@nestjs/common';
import type { Caller } from '#api';
import { Database } from '#database';
import { EventLog, MAX_CONFLICTS, tooManyConflicts } from '#event-log';
import {
  approveCall,
  authorOf,
  consentToCall,
  Refusal,
  type Author,
  type Call,
  type CallEvent,
  type Workspace,
} from '#policy';
import { isId } from '#runtime';
import { Policies } from '#workspaces';
import { CallStore, type CallDecider } from '../record/call-store.js';
import { Payloads } from '../record/payloads.js';
import { argumentsIn, identityOf, type Arguments } from '../requesting/arguments.js';
import { evolvePlan, planStream, statusOf, type Plan, type PlanEvent } from './plan.js';

/** What is sealed for a plan. */
export interface PlanContents {
  title?: string;
  arguments: string[];
}

@Injectable()
export class Plans {
  constructor(
    private readonly database: Database,
    private readonly log: EventLog,
    private readonly policies: Policies,
    private readonly store: CallStore,
    private readonly payloads: Payloads,
  ) {}

  async load(workspace: string, id: string): Promise<Plan> {
    let plan: Plan | undefined;
    for (const event of isId(id) ? await this.log.read<PlanEvent>(planStream(id)) : [])
      if (event.workspace === workspace) plan = evolvePlan(id, plan, event);
    if (!plan) throw planUnknown();
    return plan;
  }

  async contents(workspace: string, { id, request }: Plan): Promise<PlanContents | undefined> {
    const text = await this.payloads.open({ workspace, person: request.person?.id }, id, 'calls');
    return text === undefined ? undefined : (JSON.parse(text) as PlanContents);
  }

  /** Returns whether anything was appended. */
  async change(
    workspace: string,
    id: string,
    actor: string,
    decide: (plan: Plan) => PlanEvent[],
  ): Promise<boolean> {
    for (let conflicts = 0; conflicts < MAX_CONFLICTS; conflicts++) {
      const plan = await this.load(workspace, id);
      const events = decide(plan);
      if (events.length === 0) return false;
      const append = {
        workspace,
        stream: planStream(id),
        expectedVersion: plan.version,
        actor,
        events,
      };
      if (!(await this.log.append(append)).conflict) return true;
    }
    throw tooManyConflicts();
  }

  /** If a waiting call is exactly an unused step of an approved plan, gives it that plan's yes. */
  async drawOn({ workspace, agent, person }: Caller, call: Call, given: Arguments): Promise<Call> {
    if (call.status !== 'waiting') return call;
    const inForce = await this.database.query<{ id: string }>(
      `select id from plans where status = 'approved' and agent = $1 and expires_at > now()
       and person is not distinct from $2 order by position`,
      agent,
      person?.id,
    );
    for (const { id } of inForce) {
      const plan = await this.load(workspace, id);
      if (verdictsFrom(plan, call, this.policies.cached(workspace)).length === 0) continue;
      const steps = await this.stepsFor(workspace, plan, call, given);
      // The step is spent first, so that a crash can lose an approval but never repeat one.
      const isDrawn = await this.change(workspace, id, 'system', (now) => {
        const step = steps.find((one) => !now.used.has(one));
        if (step === undefined || statusOf(now, new Date()) !== 'approved') return [];
        if ([...now.used.values()].includes(call.id)) return [];
        return [{ type: 'PlanStepUsed', data: { step, call: call.id } }];
      });
      if (!isDrawn) continue;
      const decide: CallDecider = (now, policy) => verdictsFrom(plan, now, policy);
      return (await this.store.change(workspace, call, 'system', decide)).call;
    }
    return call;
  }

  private async stepsFor(
    workspace: string,
    plan: Plan,
    { request }: Call,
    given: Arguments,
  ): Promise<number[]> {
    const contents = await this.contents(workspace, plan);
    const identity = identityOf(given);
    return plan.request.steps.flatMap(({ tool, fingerprint }, step) => {
      const json = contents?.arguments[step];
      if (tool !== request.tool || fingerprint !== request.fingerprint || !json) return [];
      return identityOf(argumentsIn(json)) === identity ? step : [];
    });
  }
}

/** Each yes counts only if that person could give it to this call today. */
function verdictsFrom(plan: Plan, call: Call, workspace: Workspace): CallEvent[] {
  const given = (member: string, verdict: (by: Author) => CallEvent[]): CallEvent[] => {
    try {
      const events = verdict(authorOf(workspace, member));
      return events.map(
        (event) => ({ ...event, data: { ...event.data, plan: plan.id } }) as CallEvent,
      );
    } catch (error) {
      if (error instanceof Refusal) return [];
      throw error;
    }
  };
  const { person } = plan.request;
  const approvers = [...call.approvers];
  const approvals = plan.approvers.flatMap((member) => {
    // Two who approved the plan may have come to count as one since.
    const events = given(member, (by) => approveCall({ ...call, approvers }, by));
    if (events.length > 0) approvers.push(member);
    return events;
  });
  return [
    ...approvals,
    ...(plan.consented && person ? given(person.id, (by) => consentToCall(call, by, true)) : []),
  ];
}

export function planUnknown(): Refusal {
  return new Refusal('unknown', 'plan_unknown', 'No such plan. Check its id.');
}
