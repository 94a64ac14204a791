import {
  bindsAll,
  bothNeeds,
  callIdOf,
  canonicalJson,
  demandAuthority,
  emptyWorkspace,
  evolve,
  evolveCall,
  grantedTool,
  hasEnded,
  policyStream,
  recheck,
  unmet,
  waitingFor,
  type CallEvent,
  type CallRequest,
  type Decision,
  type Needs,
  type PolicyEvent,
  type Reason,
  type Workspace,
} from '#policy';
import { isPolicyEvent, type LoggedEvent } from '../format/chain.js';
import { checkApproval, checkConsent, type OpenCall } from './approvals.js';
import { IdSet } from './id-set.js';
import { Plans } from './plans.js';
import { Fault, insist, type Findings } from './report.js';

/** Refusals that rest on more than the policy: the tool's schema, the queue, the mail server. */
const NOT_THE_POLICYS: Reason[] = ['invalid_arguments', 'too_many_waiting', 'code_not_sent'];
/** All that can happen to a call that has ended. */
const AFTERMATH = ['CallRead', 'CallResolved', 'CallerLeft', 'OutcomeCollected'];

type Data<Type> = Extract<CallEvent, { type: Type }>['data'];

/** Lives the log again: folds the policy, decides each call, and follows it until it has ended. */
export class Replay {
  private readonly policy: Workspace;
  private readonly open = new Map<string, OpenCall>();
  /** Calls that were given up for lost. Their answer may still come, until a person settles them. */
  private readonly lost = new Set<string>();
  private readonly requested = new IdSet();
  private readonly startedEarlier = new IdSet();
  private readonly plans = new Plans((id) => this.isRange && !this.requested.has(id));

  constructor(
    workspace: string,
    private readonly isRange: boolean,
    private readonly findings: Findings,
  ) {
    this.policy = emptyWorkspace(workspace);
  }

  read(event: LoggedEvent, args?: string): void {
    const id = callIdOf(event.stream);
    if (id) return this.readCall(id, event as LoggedEvent<CallEvent>, args);
    const plan = Plans.idOf(event.stream);
    if (plan) return this.readPlan(plan, event);
    if (!isPolicyEvent(event)) return;
    insist(event.stream === policyStream(this.policy.id), "The event is another workspace's.");
    insist(event.version === this.policy.version + 1, 'A policy event is missing or repeated.');
    this.checkAuthor(event as LoggedEvent<PolicyEvent>);
    evolve(this.policy, event as LoggedEvent<PolicyEvent>);
  }

  private checkAuthor(event: LoggedEvent<PolicyEvent>): void {
    try {
      demandAuthority(this.policy, event);
    } catch (error) {
      throw new Fault(
        `${event.type} by ${event.actor} should have been refused: ${(error as Error).message}`,
      );
    }
  }

  private readPlan(id: string, event: LoggedEvent): void {
    if (event.type === 'PlanSubmitted')
      insist(this.requested.add(id), `Plan ${id} is submitted twice.`);
    const draw = this.plans.read(id, event, (call) => this.open.get(call)?.call);
    const open = draw && this.open.get((event.data as { call: string }).call);
    if (!open) return;
    (open.draws ??= new Map()).set(id, draw);
    if (draw === 'earlier') this.findings.earlierCalls++;
  }

  private readCall(id: string, event: LoggedEvent<CallEvent>, args?: string): void {
    let open = this.open.get(id);
    if (event.type === 'CallRequested') {
      insist(this.requested.add(id) && event.version === 1, `Call ${id} is requested twice.`);
      this.checkRequest(id, event.data, args);
      this.open.set(id, (open = { call: evolveCall(id, undefined, event), arguments: args }));
    } else if (open) {
      const { call } = open;
      insist(event.version === call.version + 1, `An event of call ${id} is missing or repeated.`);
      this.checkStep(open, event);
      evolveCall(id, call, event);
    } else return this.checkStray(id, event);
    if (hasEnded(open.call)) this.open.delete(id);
    if (open.call.reason === 'node_lost' || open.call.reason === 'restored') this.lost.add(id);
  }

  private checkRequest(id: string, request: CallRequest, args?: string): void {
    const { decision } = request;
    this.checkVersion(id, request.policyVersion);
    if (decision.review === 'refuse' && NOT_THE_POLICYS.includes(decision.reason)) return;
    this.derive(id, request, decision, args);
    if (decision.review !== 'refuse') this.checkTool(id, request);
  }

  private checkStep(open: OpenCall, event: LoggedEvent<CallEvent>): void {
    const { call } = open;
    const { id, status } = call;
    const out = (): Fault => new Fault(`Call ${id} has ${event.type} while it is ${status}.`);
    switch (event.type) {
      case 'CallStarted':
        return this.checkStart(open, event.data);
      case 'CallApproved':
        return checkApproval(this.policy, open, event.actor, event.data);
      case 'CallConsented':
        return checkConsent(open, event.actor, event.data);
      case 'CallHeldAgain':
        if (status === 'running') throw out();
        return insist(
          call.needs === undefined || asksNoLess(event.data.needs, call.needs),
          `Call ${id} is held again with less review than before.`,
        );
      case 'CallFinished':
        // After a restore, nobody knows what became of a call that had not been started.
        if (event.data.reason === 'restored' && event.data.status === 'outcome_unknown') return;
        if (status !== 'running') throw out();
        return;
      case 'CallResolved':
        throw out();
      default:
    }
  }

  private checkStart({ call, arguments: args }: OpenCall, start: Data<'CallStarted'>): void {
    const { id, request, status } = call;
    insist(status !== 'running', `Call ${id} is started twice.`);
    if (status !== 'approved') throw ranWithout(id, waitingFor(call));
    this.checkVersion(id, start.policyVersion);
    this.findings.callsStarted++;
    // It ran at once, on the decision that was just derived.
    if (call.version === 1 && request.policyVersion === start.policyVersion && !start.decision)
      return;
    this.checkTool(id, request);
    const decision = this.derive(id, request, start.decision, args);
    insist(decision.review !== 'refuse', `Call ${id} ran although the policy by then refused it.`);
    const missing = decision.review === 'hold' ? unmet(call, decision.needs) : [];
    if (missing.length > 0) throw ranWithout(id, missing);
  }

  private checkTool(id: string, request: CallRequest): void {
    const granted = grantedTool(this.policy, request);
    insist(
      granted?.connection.id === request.connection &&
        granted.tool.fingerprint === request.fingerprint &&
        bindsAll(request.bound ?? {}, granted.options.bind),
      `Call ${id} is not for the tool as it was granted, listed and bound at this moment.`,
    );
  }

  private checkVersion(id: string, policyVersion: number): void {
    if (policyVersion !== this.policy.version)
      throw new Fault(
        `Call ${id} is decided under policy version ${policyVersion}, while ${this.policy.version} was in force.`,
      );
  }

  /** The worker records its decision only where rules or usage bear on it. */
  private derive(id: string, request: CallRequest, recorded?: Decision, args?: string): Decision {
    const { agent, tool, person } = request;
    const asked = { agent, tool, person, facts: { arguments: args } };
    const { agrees, expected, unchecked, usageUnchecked } = recheck(
      this.policy,
      asked,
      recorded ?? request.decision,
    );
    if (recorded && !agrees)
      throw new Fault(
        `Call ${id} is recorded as ${JSON.stringify(recorded)}, and the policy gives ${JSON.stringify(expected)}.`,
      );
    this.findings.decisions++;
    if (unchecked.length > 0) this.findings.decisionsInPart++;
    if (usageUnchecked) this.findings.decisionsOnUsage++;
    return expected;
  }

  /** An event of a call that has ended, or that began before the range. */
  private checkStray(id: string, { type }: LoggedEvent): void {
    if ((type === 'CallFinished' || type === 'CallResolved') && this.lost.delete(id)) return;
    if (this.requested.has(id))
      return insist(AFTERMATH.includes(type), `Call ${id} has ${type} after it ended.`);
    insist(this.isRange, `Call ${id} has ${type}, and was never requested.`);
    if (type !== 'CallStarted') return;
    insist(this.startedEarlier.add(id), `Call ${id} is started twice.`);
    this.findings.earlierCalls++;
  }
}

function ranWithout(id: string, missing: string[]): Fault {
  return new Fault(`Call ${id} ran without the ${missing.join(' and ')} that it needed.`);
}

function asksNoLess(needs: Needs, earlier: Needs): boolean {
  return canonicalJson(bothNeeds(needs, earlier)) === canonicalJson(needs);
}
