import { Query, QueryHandler } from '@nestjs/cqrs';
import { Nested, OneOf, Text, Whole, type MemberPrincipal } from '#api';
import { callUnknown, planStream } from '#calls';
import { EventLog } from '#event-log';
import {
  authorOf,
  CALL_STATUSES,
  callStream,
  can,
  foldCall,
  REASONS,
  rightsTo,
  type CallEvent,
  type CallStatus,
  type Reason,
} from '#policy';
import { isId } from '#runtime';
import { Policies } from '#workspaces';
import { PolicyHistory } from '../past/policy-history.js';
import { Teller, ToldEventView } from '../telling/teller.js';
import { STEP_KINDS, stepsOf, topicsOf, type StepKind } from './grounds.js';

export class StepView extends ToldEventView {
  @OneOf('The part that it played.', STEP_KINDS) kind!: StepKind;
}

export class ExplanationView {
  @Text("The call's id.") id!: string;
  @OneOf('How it stands.', CALL_STATUSES) status!: CallStatus;
  @Text('Why, as a sentence.') reason!: string;
  @OneOf('Why, as a stable name.', Object.keys(REASONS)) reasonCode!: Reason;
  @Whole('The version of the policy that first decided it.') policyVersion!: number;
  @Nested('The events that decided it, and its own, oldest first.', StepView, { list: true })
  steps!: StepView[];
}

export class ExplainCall extends Query<ExplanationView> {
  constructor(
    readonly by: MemberPrincipal,
    readonly id: string,
  ) {
    super();
  }
}

@QueryHandler(ExplainCall)
export class ExplainCallHandler {
  constructor(
    private readonly log: EventLog,
    private readonly policies: Policies,
    private readonly history: PolicyHistory,
    private readonly teller: Teller,
  ) {}

  async execute({ by, id }: ExplainCall): Promise<ExplanationView> {
    const { workspace } = by;
    const events = isId(id) ? await this.log.read<CallEvent>(callStream(id)) : [];
    const call = events[0]?.workspace === workspace ? foldCall(id, events) : undefined;
    const policy = this.policies.cached(workspace);
    const author = authorOf(policy, by.id);
    if (!call || !(can(author, 'audit.read') || rightsTo(policy, call, author)))
      throw callUnknown();

    const history = await this.history.about(workspace, topicsOf(events));
    // Who has audited a call is for auditors to know.
    const shown = events.filter(({ type }) => type !== 'CallRead' || can(author, 'audit.read'));
    const plans = events.flatMap(({ data }) =>
      'plan' in data && data.plan ? planStream(data.plan) : [],
    );
    const planned = plans.length > 0 ? await this.log.readStreams(plans) : [];
    const steps = stepsOf(
      history,
      shown,
      planned.filter(({ type }) => type !== 'PlanStepUsed'),
    );
    const told = await this.teller.tell(
      workspace,
      history,
      steps.map(({ event }) => event),
    );
    return {
      id,
      status: call.status,
      reason: REASONS[call.reason],
      reasonCode: call.reason,
      policyVersion: call.request.policyVersion,
      steps: told.map((view, index) => ({ kind: steps[index]!.kind, ...view })),
    };
  }
}
