import {
  alreadyDecided,
  demand,
  demandAnotherPerson,
  demandReviewer,
  known,
  type Author,
  type Dated,
  type Event,
  type Person,
} from '#policy';

export const PLAN_STATUSES = ['waiting', 'approved', 'denied', 'expired', 'used'] as const;
export type PlanStatus = (typeof PLAN_STATUSES)[number];

export interface PlanRequest {
  agent: string;
  person?: Person;
  steps: { tool: string; fingerprint: string }[];
  /** The digest of the title and the arguments, which are sealed beside the log. */
  calls: string;
  /** The most that any of its calls needs. */
  needs: { approvals: number; consent: boolean };
  /** How long its calls may be made for, once it is approved. */
  seconds: number;
  expiresAt: string;
}

export type PlanEvent =
  | Event<'PlanSubmitted', PlanRequest>
  | Event<'PlanApproved', { by: string }>
  | Event<'PlanConsented'>
  | Event<'PlanDenied'>
  | Event<'PlanStepUsed', { step: number; call: string }>;

/** Calls that an agent intends to make, decided together. */
export interface Plan {
  id: string;
  version: number;
  request: PlanRequest;
  status: Exclude<PlanStatus, 'expired'>;
  approvers: string[];
  consented: boolean;
  /** The call that used each step. */
  used: Map<number, string>;
  submittedAt: Date;
  expiresAt: Date;
}

const STREAM_PREFIX = 'plan-';

export function planStream(id: string): string {
  return STREAM_PREFIX + id;
}

export function planIdOf(stream: string): string | undefined {
  return stream.startsWith(STREAM_PREFIX) ? stream.slice(STREAM_PREFIX.length) : undefined;
}

export function evolvePlan(id: string, earlier: Plan | undefined, event: Dated<PlanEvent>): Plan {
  const { type, data, at } = event;
  const plan = type === 'PlanSubmitted' ? submitted(id, data, at) : known(earlier);
  plan.version++;
  if (type === 'PlanApproved') plan.approvers.push(data.by);
  if (type === 'PlanConsented') plan.consented = true;
  if (type === 'PlanDenied') plan.status = 'denied';
  if (type === 'PlanStepUsed') plan.used.set(data.step, data.call);
  if (plan.used.size === plan.request.steps.length) plan.status = 'used';
  if (plan.status === 'waiting' && awaitedBy(plan).length === 0) {
    plan.status = 'approved';
    plan.expiresAt = new Date(at.getTime() + plan.request.seconds * 1000);
  }
  return plan;
}

function submitted(id: string, request: PlanRequest, submittedAt: Date): Plan {
  const expiresAt = new Date(request.expiresAt);
  const undecided = { approvers: [], consented: false, used: new Map<number, string>() };
  return { id, version: 0, request, status: 'waiting', ...undecided, submittedAt, expiresAt };
}

export function awaitedBy({
  request: { needs },
  approvers,
  consented,
}: Plan): ('review' | 'consent')[] {
  return [
    ...(approvers.length < needs.approvals ? (['review'] as const) : []),
    ...(needs.consent && !consented ? (['consent'] as const) : []),
  ];
}

export function statusOf(plan: Pick<Plan, 'status' | 'expiresAt'>, now: Date): PlanStatus {
  const isOpen = plan.status === 'waiting' || plan.status === 'approved';
  return isOpen && plan.expiresAt <= now ? 'expired' : plan.status;
}

/** From the person for whom it is made, a yes is their consent. From anyone else it is a review. */
export function approvePlan(plan: Plan, by: Author, now: Date): PlanEvent[] {
  const { person } = plan.request;
  const awaited = awaitedBy(plan);
  const consents = person?.id === by.id && awaited.includes('consent');
  if (!consents) demandReviewer(by, person?.id);
  const status = statusOf(plan, now);
  if (status !== 'waiting') throw alreadyDecided(`The plan is ${status} already.`);
  if (consents) return [{ type: 'PlanConsented', data: {} }];
  if (!awaited.includes('review') || plan.approvers.includes(by.id))
    throw alreadyDecided('The plan waits for someone else.');
  demandAnotherPerson(by, plan.approvers);
  return [{ type: 'PlanApproved', data: { by: by.id } }];
}

/** An approved plan can be denied too, which takes back the steps that have not been used. */
export function denyPlan(plan: Plan, by: Author, now: Date): PlanEvent[] {
  if (plan.request.person?.id !== by.id) demand(by, 'calls.review');
  const status = statusOf(plan, now);
  if (status !== 'waiting' && status !== 'approved')
    throw alreadyDecided(`The plan is ${status} already.`);
  return [{ type: 'PlanDenied', data: {} }];
}
