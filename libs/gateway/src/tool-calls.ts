import { Injectable } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import type { Caller } from '#api';
import {
  Answers,
  argumentsAt,
  CALL_STATUS_TOOL,
  CancelCall,
  describe,
  FollowCall,
  RequestCall,
  textResult,
  type Answer,
  type Arguments,
  type Line,
} from '#calls';
import { membersOf, objectOf } from '#json';
import { hasEnded, Refusal, type Call } from '#policy';
import { Policies, stands, unauthenticated } from '#workspaces';
import type { Message } from './message.js';
import { ToolSearch } from './search/tool-search.js';
import { fitResultToOlder } from './older-clients.js';

const COMPLETE = '"resultType":"complete"';
const POLL_INTERVAL_MS = 1000;

/** `tools/call` and the Tasks extension: four ways of waiting, over one record of the call. */
@Injectable()
export class ToolCalls {
  constructor(
    private readonly commands: CommandBus,
    private readonly policies: Policies,
    private readonly answers: Answers,
    private readonly search: ToolSearch,
  ) {}

  call(caller: Caller, message: Message, line: Line): Promise<string> {
    const tool = message.text('name');
    const given = argumentsAt(message.document, message.params.arguments, 'params', 'arguments');
    if (!ToolSearch.serves(tool)) return this.run(caller, message, line, tool, given);
    return this.search.call(caller, message, given, this.run.bind(this, caller, message, line));
  }

  private async run(
    caller: Caller,
    message: Message,
    line: Line,
    tool: string,
    given: Arguments,
  ): Promise<string> {
    if (tool === CALL_STATUS_TOOL) return this.status(caller, message, given.value.callId, line);
    const { acceptsTasks, meta } = message;
    const key = meta['countersign/idempotencyKey'];
    const answer = await this.commands.execute(
      new RequestCall(
        caller,
        tool,
        given,
        line,
        typeof key === 'string' ? key : undefined,
        acceptsTasks ? 0 : undefined,
        message.isModern ? (assessment) => message.checkHeaders(assessment, given.json) : undefined,
      ),
    );
    if (!acceptsTasks || hasEnded(answer.call))
      return this.resultOf(caller, answer, message.isModern);
    return `{"resultType":"task",${taskFields(answer.call)},"_meta":{${this.stamp(caller, answer.call)}}}`;
  }

  async getTask(caller: Caller, message: Message): Promise<string> {
    await this.confirm(caller);
    const answer = await this.commands.execute(new FollowCall(caller, message.taskId));
    const isCompleted = taskStatusOf(answer.call) === 'completed';
    const result = isCompleted ? `,"result":${await this.resultOf(caller, answer, true)}` : '';
    return `{${COMPLETE},${taskFields(answer.call)}${result}}`;
  }

  /** Our tasks never ask the agent for input, so there is nothing to take from an update. */
  async updateTask(caller: Caller, message: Message): Promise<string> {
    await this.getTask(caller, message);
    return `{${COMPLETE}}`;
  }

  async cancelTask(caller: Caller, message: Message): Promise<string> {
    await this.confirm(caller);
    await this.commands.execute(new CancelCall(caller, message.taskId)).catch((error: unknown) => {
      if (!(error instanceof Refusal && error.code === 'already_decided')) throw error;
    });
    return `{${COMPLETE}}`;
  }

  private async status(
    caller: Caller,
    { isModern }: Message,
    id: unknown,
    line: Line,
  ): Promise<string> {
    const waitSeconds = await this.confirm(caller);
    try {
      const command = new FollowCall(caller, typeof id === 'string' ? id : '', waitSeconds, line);
      return await this.resultOf(caller, await this.commands.execute(command), isModern);
    } catch (error) {
      if (!(error instanceof Refusal && error.code === 'call_unknown')) throw error;
      const result = textResult(
        'No such call. Give as callId the id that one of your own calls gave.',
        true,
      );
      return isModern ? `{${COMPLETE},${result.slice(1)}` : result;
    }
  }

  /** Reading appends nothing that could meet a revocation, so it asks. Returns the agent's wait. */
  private async confirm(caller: Caller): Promise<number> {
    const workspace = await this.policies.current(caller.workspace);
    if (!stands(caller, workspace)) throw unauthenticated();
    return workspace.agents.get(caller.agent)?.waitSeconds ?? 0;
  }

  private async resultOf(caller: Caller, answer: Answer, isModern: boolean): Promise<string> {
    const resultJson = await this.answers.resultOf(caller.workspace, answer);
    const stamp = this.stamp(caller, answer.call);
    const fitted = isModern ? resultJson : fitResultToOlder(resultJson);
    const kind = isModern ? `${COMPLETE},` : '';
    // A search is as quick as its first character is rare, and a quote is not.
    return fitted.includes('_meta"')
      ? `{${kind}${withMeta(fitted, stamp).slice(1)}`
      : joined(`${kind}"_meta":{${stamp}}`, fitted);
  }

  private stamp({ workspace }: Caller, { id, status, request }: Call): string {
    const source = this.policies.cached(workspace).connections.get(request.connection)?.name ?? '';
    return `"countersign/call":{"id":"${id}","status":"${status}","source":${JSON.stringify(source)}}`;
  }
}

/** Adds members at the start of an object's text. */
function joined(members: string, objectJson: string): string {
  return /^\{\s*\}/.test(objectJson) ? `{${members}}` : `{${members},${objectJson.slice(1)}`;
}

function withMeta(resultJson: string, stamp: string): string {
  const result = membersOf(resultJson);
  const meta = result.get('_meta');
  return objectOf(result.set('_meta', joined(stamp, meta?.startsWith('{') ? meta : '{}')));
}

/** A denial completes the task, so that the model reads the reason as it would any result. */
function taskStatusOf(call: Call): 'working' | 'completed' | 'cancelled' {
  if (!hasEnded(call)) return 'working';
  return call.reason === 'withdrawn' ? 'cancelled' : 'completed';
}

function taskFields(call: Call): string {
  const status = taskStatusOf(call);
  return JSON.stringify({
    taskId: call.id,
    status,
    statusMessage: status === 'completed' ? undefined : describe(call),
    createdAt: call.requestedAt,
    lastUpdatedAt: call.updatedAt,
    ttlMs: null,
    pollIntervalMs: POLL_INTERVAL_MS,
  }).slice(1, -1);
}
