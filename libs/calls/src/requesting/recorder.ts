import { Injectable } from '@nestjs/common';
import { actorOf, type Caller } from '#api';
import { Cluster } from '#database';
import { ANY_HOLDER, EventLog } from '#event-log';
import {
  callStream,
  evolveCall,
  expiryOf,
  known,
  policyStream,
  type Call,
  type CallEvent,
  type CallRequest,
} from '#policy';
import { Settings } from '#runtime';
import { dated } from '../record/call-store.js';
import { sealPayload } from '../record/payloads.js';
import { textResult, type Answer } from '../waiting/answer.js';
import { refusalText, type Assessment } from './assessor.js';

export interface Entry {
  id: string;
  caller: Caller;
  assessment: Assessment;
  joinKey?: string;
  /** We have looked for a call to join, and know that any running one has its caller. */
  hasLooked: boolean;
}

/** Makes a decision durable. A call that may run at once is claimed in the same append. */
@Injectable()
export class Recorder {
  constructor(
    private readonly settings: Settings,
    private readonly log: EventLog,
    private readonly cluster: Cluster,
  ) {}

  /** Nothing if the policy has moved, or the same request got in first: then decide again. */
  async record(
    { id, caller, assessment, joinKey, hasLooked }: Entry,
    traceparent?: string,
  ): Promise<Answer | undefined> {
    const { granted, key, decision, policyVersion } = assessment;
    const { node } = this.cluster;
    const given = sealPayload(key, id, 'arguments', assessment.arguments.json);
    const attachments = [given];
    const request: CallRequest = {
      agent: caller.agent,
      tool: granted.tool.agentName,
      person: caller.person,
      connection: granted.connection.id,
      fingerprint: assessment.fingerprint,
      bound: assessment.bound,
      arguments: given.digest,
      policyVersion,
      decision,
    };
    if (traceparent) request.traceparent = traceparent;
    // A rule that is added while the call waits may read them too.
    if (assessment.keepsValues || (caller.person && decision.review === 'hold')) {
      const values = sealPayload(key, id, 'values', JSON.stringify(caller.values));
      attachments.push(values);
      request.values = values.digest;
    }
    const events: CallEvent[] = [{ type: 'CallRequested', data: request }];
    let resultJson: string | undefined;
    if (decision.review === 'run')
      events.push({ type: 'CallStarted', data: { node, policyVersion } });
    else if (decision.review === 'hold')
      request.expiresAt = expiryOf(
        decision,
        new Date(),
        this.settings.waitExpirySeconds * 1000,
      ).toISOString();
    else {
      resultJson = textResult(refusalText(assessment), true);
      const result = sealPayload(key, id, 'result', resultJson);
      attachments.push(result);
      request.result = result.digest;
    }

    const actor = actorOf(caller);
    const marks = joinKey !== undefined && decision.review !== 'refuse';
    const appended = await this.log.append({
      workspace: caller.workspace,
      stream: callStream(id),
      expectedVersion: 0,
      actor,
      events,
      attachments,
      guard: { stream: policyStream(caller.workspace), version: policyVersion },
      unlessMarked: marks ? { key: joinKey, holder: hasLooked ? ANY_HOLDER : node } : undefined,
      marker: marks
        ? { change: 'set', key: joinKey, holder: decision.review === 'run' ? node : undefined }
        : undefined,
    });
    if (appended.conflict) return undefined;
    let call: Call | undefined;
    for (const event of events) call = evolveCall(id, call, dated(event, appended.at, actor));
    return { call: known(call), resultJson };
  }
}
