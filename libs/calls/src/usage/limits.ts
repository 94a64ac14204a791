import { Injectable } from '@nestjs/common';
import { Overloaded } from '#admission';
import { MAX_CONFLICTS, tooManyConflicts } from '#event-log';
import {
  grantedTool,
  isMetered,
  policyStream,
  review,
  type Call,
  type CallEvent,
  type Usage,
  type Workspace,
} from '#policy';
import { Policies } from '#workspaces';
import { CallStore } from '../record/call-store.js';
import { Assessor } from '../requesting/assessor.js';
import type { Entry } from '../requesting/recorder.js';
import { Ledgers } from './ledgers.js';

type ClaimDecider = (call: Call, policy: Workspace, usage?: Usage) => CallEvent[];

/**
 * Reserves a call's share of its limits and of the plan before the call is started. A crash between
 * the two loses that share, so a limit can be fallen short of and never passed.
 */
@Injectable()
export class Limits {
  constructor(
    private readonly policies: Policies,
    private readonly ledgers: Ledgers,
    private readonly assessor: Assessor,
    private readonly store: CallStore,
  ) {}

  /** Decides a new call again with real usage. `proceed` gives nothing if it recorded nothing. */
  async request<T>(
    entry: Entry,
    proceed: (entry: Entry) => Promise<T | undefined>,
  ): Promise<T | undefined> {
    const { id, caller, assessment } = entry;
    const { agent, person } = caller;
    const { outcome: decided, release } = await this.ledgers.reserve(
      caller.workspace,
      id,
      (usage) => {
        const policy = this.policies.cached(caller.workspace);
        if (policy.version !== assessment.policyVersion) return undefined;
        const tool = assessment.granted.tool.agentName;
        const facts = { ...assessment.facts, usage };
        const decision = review(policy, { agent, tool, person, facts });
        return this.assessor.advised(policy, { ...assessment, decision }, caller);
      },
      (outcome) => outcome?.decision.review === 'run',
    );
    if (!decided) return undefined;
    const joinKey =
      decided.decision.review === 'run' && decided.repeatable ? undefined : entry.joinKey;
    const result = await proceed({ ...entry, assessment: decided, joinKey }).catch(
      async (error: unknown) => {
        if (error instanceof Overloaded) await release();
        throw error;
      },
    );
    if (result === undefined) await release();
    return result;
  }

  /** As `CallStore.change`, for the events that start an approved call or keep it from starting. */
  async claim(
    workspace: string,
    approved: Call,
    decide: ClaimDecider,
  ): Promise<{ call: Call; events: CallEvent[] }> {
    let call = approved;
    const attempt = (usage?: Usage): { events: CallEvent[]; version: number } => {
      const policy = this.policies.cached(workspace);
      return { events: decide(call, policy, usage), version: policy.version };
    };
    for (let conflicts = 0; conflicts < MAX_CONFLICTS; conflicts++) {
      const policy = this.policies.cached(workspace);
      const granted = grantedTool(policy, call.request);
      const { outcome, release } =
        granted && isMetered(policy, granted)
          ? await this.ledgers.reserve(workspace, call.id, attempt, starts)
          : { outcome: attempt(), release: undefined };
      const { events, version } = outcome;
      if (events.length === 0) return { call, events };
      const guard = { stream: policyStream(workspace), version };
      const next = await this.store.append(workspace, call, 'system', events, { guard });
      if (next) return { call: next, events };
      await release?.();
      [call] = await Promise.all([
        this.store.load(workspace, call.id),
        this.policies.current(workspace),
      ]);
    }
    throw tooManyConflicts();
  }
}

function starts({ events }: { events: CallEvent[] }): boolean {
  return events.some(({ type }) => type === 'CallStarted');
}
