import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Admission, type Lane } from '#admission';
import type { Caller } from '#api';
import { MAX_CONFLICTS, tooManyConflicts } from '#event-log';
import { known, waitingFor, type Call } from '#policy';
import { newId, Settings } from '#runtime';
import { tracer } from '#traces';
import { Policies } from '#workspaces';
import { Codes } from '../codes/codes.js';
import { Plans } from '../plans/plans.js';
import { Forwarder } from '../running/forwarder.js';
import { UnsentCalls } from '../running/unsent-calls.js';
import { Limits } from '../usage/limits.js';
import type { Answer } from '../waiting/answer.js';
import { Follower } from '../waiting/follower.js';
import { WaitingRoom } from '../waiting/waiting-room.js';
import type { Arguments } from './arguments.js';
import { Assessor, refused, type Assessment } from './assessor.js';
import type { Line } from './line.js';
import { Recorder, type Entry } from './recorder.js';
import { Repeats } from './repeats.js';

/** A call that its plan has approved is as good as one that runs at once, so it is waited for. */
const PLANNED_WAIT_SECONDS = 30;

/** An agent calls a tool. It is answered when the call has ended, or has waited long enough. */
export class RequestCall extends Command<Answer> {
  constructor(
    readonly caller: Caller,
    readonly tool: string,
    readonly given: Arguments,
    readonly line: Line,
    readonly idempotencyKey?: string,
    /** In place of the agent's own. */
    readonly waitSeconds?: number,
    /** Throws to turn the request away before anything is recorded. */
    readonly vet?: (assessment: Assessment) => void,
  ) {
    super();
  }
}

@CommandHandler(RequestCall)
export class RequestCallHandler implements ICommandHandler<RequestCall> {
  constructor(
    private readonly settings: Settings,
    private readonly policies: Policies,
    private readonly assessor: Assessor,
    private readonly repeats: Repeats,
    private readonly recorder: Recorder,
    private readonly forwarder: Forwarder,
    private readonly follower: Follower,
    private readonly room: WaitingRoom,
    private readonly codes: Codes,
    private readonly plans: Plans,
    private readonly limits: Limits,
    private readonly admission: Admission,
    private readonly unsent: UnsentCalls,
  ) {}

  execute(request: RequestCall): Promise<Answer> {
    if (!tracer) return this.answer(request);
    return tracer.request(request.caller.workspace, request.line, () => this.answer(request));
  }

  private async answer(request: RequestCall): Promise<Answer> {
    const { caller, tool, given, idempotencyKey } = request;
    const id = idempotencyKey ? this.repeats.idFor(caller, idempotencyKey) : newId();
    for (let conflicts = 0; conflicts < MAX_CONFLICTS; conflicts++) {
      const assessment =
        (conflicts === 0 && this.assessor.assessNow(caller, tool, given)) ||
        (await this.assessor.assess(caller, tool, given));
      request.vet?.(assessment);
      const { decision, repeatable, isMetered } = assessment;
      const runs = decision.review === 'run' && !isMetered;
      const canJoin = !idempotencyKey && !(runs && repeatable);
      const joinKey = canJoin
        ? this.repeats.joinKey(caller, tool, assessment.arguments)
        : undefined;
      const entry: Entry = { id, caller, assessment, joinKey, hasLooked: !runs || conflicts > 0 };

      // A call that runs at once does not look first: its append fails if there is one to join.
      const earlier =
        entry.hasLooked || (joinKey && this.forwarder.abandonedCall(joinKey))
          ? await this.earlierCall(request, entry)
          : undefined;
      if (earlier) return this.join(request, earlier);

      // A full vendor is found out before the call's share of a limit is reserved.
      if (isMetered && decision.review === 'run') this.enterLane(entry).leave();
      const answer = await (isMetered
        ? this.limits.request(entry, (metered) => this.proceed(metered, request))
        : this.proceed(entry, request));
      if (answer) return answer;
    }
    throw tooManyConflicts();
  }

  private proceed(entry: Entry, request: RequestCall): Promise<Answer | undefined> {
    const { review } = entry.assessment.decision;
    if (review === 'run') return this.run(entry, request);
    return review === 'hold' ? this.hold(entry, request) : this.recorder.record(entry);
  }

  private enterLane({ caller, assessment }: Entry): Lane {
    return this.admission.enterLane(caller, assessment.granted.connection.id);
  }

  private async run(
    entry: Entry,
    { line, idempotencyKey }: RequestCall,
  ): Promise<Answer | undefined> {
    const lane = this.enterLane(entry);
    let recorded: Answer | undefined;
    try {
      const claimedAt = performance.now();
      recorded = await this.recorder.record(entry);
      if (!recorded) return undefined;
      const { accountId, granted, inputSchema, repeatable, key } = entry.assessment;
      return await this.forwarder.forward({
        workspace: entry.caller.workspace,
        call: recorded.call,
        claimedAt,
        accountId: known(accountId),
        tool: granted.tool.name,
        inputSchema,
        argumentsJson: entry.assessment.arguments.json,
        repeatable,
        key,
        joinKey: entry.joinKey,
        line,
      });
    } catch (error) {
      // With a key, another request may have sent a call of the same id.
      if (!recorded && !idempotencyKey) this.unsent.set(entry.id, true);
      throw error;
    } finally {
      lane.leave();
    }
  }

  private async hold(entry: Entry, request: RequestCall): Promise<Answer | undefined> {
    const { caller, assessment } = entry;
    const refuse = (why: Assessment): Promise<Answer | undefined> =>
      this.recorder.record({ ...entry, assessment: why });
    const leave = await this.room.admit(caller.workspace, caller.agent);
    if (!leave) {
      // The last place may just have gone to this same call.
      if (await this.earlierCall(request, entry)) return undefined;
      const advice = `The limit is ${this.settings.maxWaitingCalls} (COUNTERSIGN_MAX_WAITING_CALLS). Call again once some are decided.`;
      return refuse(refused(assessment, 'too_many_waiting', advice));
    }
    let recorded: Answer | undefined;
    try {
      const needsCode = assessment.decision.review === 'hold' && assessment.decision.needs.code;
      const trouble =
        needsCode &&
        (await this.codes.mail(caller, entry.id, request.tool, assessment.arguments.json));
      if (trouble) return await refuse(refused(assessment, 'code_not_sent', trouble));
      recorded = await this.recorder.record(entry, request.line.traceparent);
    } finally {
      leave();
    }
    if (!recorded) return undefined;
    const call = await this.plans.drawOn(caller, recorded.call, assessment.arguments);
    return this.follow(
      request,
      call,
      call.status === 'approved' ? PLANNED_WAIT_SECONDS : undefined,
    );
  }

  private earlierCall(
    { idempotencyKey, tool }: RequestCall,
    entry: Entry,
  ): Promise<Call | undefined> | undefined {
    const { caller, id, joinKey, assessment } = entry;
    if (idempotencyKey) return this.repeats.keyed(caller.workspace, id, tool, assessment.arguments);
    return joinKey ? this.repeats.joinable(caller.workspace, joinKey) : undefined;
  }

  private async join(request: RequestCall, call: Call): Promise<Answer> {
    const { caller, tool, given } = request;
    // Nothing is appended here to find out that the caller has lost the tool on another node.
    const { arguments: filled } = await this.assessor.assess(caller, tool, given);
    if (waitingFor(call).includes('code'))
      await this.codes.mail(caller, call.id, tool, filled.json);
    return this.follow(request, await this.plans.drawOn(caller, call, filled));
  }

  private async follow(request: RequestCall, call: Call, seconds?: number): Promise<Answer> {
    const { caller, line } = request;
    const own = this.policies.cached(caller.workspace).agents.get(caller.agent)?.waitSeconds;
    const waitSeconds = request.waitSeconds ?? seconds ?? own ?? 0;
    return { call: await this.follower.follow(caller, call, waitSeconds, line) };
  }
}
