import { Injectable } from '@nestjs/common';
import {
  EventLog,
  MAX_CONFLICTS,
  tooManyConflicts,
  type Attachment,
  type MarkerChange,
  type Recorded,
} from '#event-log';
import {
  callIdOf,
  callStream,
  evolveCall,
  foldCall,
  hasEnded,
  known,
  policyStream,
  Refusal,
  type Call,
  type CallEvent,
  type Dated,
  type Workspace,
} from '#policy';
import { isId, shareLookups } from '#runtime';
import { Vault } from '#vault';
import { Policies } from '#workspaces';
import { CallQueue } from '../running/call-queue.js';
import { sealPayload, subjectOf } from './payloads.js';

const COLLECT_SECONDS = 3600;

/** `note` is the digest of the note, which belongs on the first event. */
export type CallDecider = (call: Call, workspace: Workspace, note?: string) => CallEvent[];

/** Reads and changes calls, one short stream each. */
@Injectable()
export class CallStore {
  private readonly eventsOf = shareLookups((ids) => this.read(ids));

  constructor(
    private readonly log: EventLog,
    private readonly vault: Vault,
    private readonly policies: Policies,
    private readonly queue: CallQueue,
  ) {}

  async load(workspace: string, id: string): Promise<Call> {
    const events = await this.eventsOf(id);
    if (events?.[0]?.workspace !== workspace) throw callUnknown();
    return known(foldCall(id, events));
  }

  async loadMany(workspace: string, ids: readonly string[]): Promise<Call[]> {
    return [...(await this.read(ids))]
      .filter(([, [first]]) => first?.workspace === workspace)
      .map(([id, events]) => known(foldCall(id, events)));
  }

  /**
   * Decides and appends, on condition that neither the call nor the policy has moved, and decides
   * again if one has. Returns the call as it then stands, and what this change appended.
   */
  async change(
    workspace: string,
    loaded: Call,
    actor: string,
    decide: CallDecider,
    note?: string,
  ): Promise<{ call: Call; events: CallEvent[] }> {
    let call = loaded;
    const key = note ? await this.vault.existingKey(subjectOf(workspace, call)) : undefined;
    for (let conflicts = 0; conflicts < MAX_CONFLICTS; conflicts++) {
      const policy = this.policies.cached(workspace);
      const sealed = key && sealPayload(key, call.id, `note:${call.version + 1}`, known(note));
      const events = decide(call, policy, sealed?.digest);
      if (events.length === 0) return { call, events };
      const guard = { stream: policyStream(workspace), version: policy.version };
      const next = await this.append(workspace, call, actor, events, { guard, attachment: sealed });
      if (next) return { call: next, events };
      [call] = await Promise.all([this.load(workspace, call.id), this.policies.current(workspace)]);
    }
    throw tooManyConflicts();
  }

  /** The call with these events, or nothing if another append was first. */
  async append(
    workspace: string,
    call: Call,
    actor: string,
    events: CallEvent[],
    extras: {
      guard?: { stream: string; version: number };
      attachment?: Attachment;
      isMarked?: boolean;
    },
  ): Promise<Call | undefined> {
    const { guard, attachment, isMarked = true } = extras;
    const next = {
      ...call,
      approvers: [...call.approvers],
      approverRoles: [...call.approverRoles],
      notes: [...call.notes],
    };
    const at = new Date();
    for (const event of events) evolveCall(call.id, next, dated(event, at, actor));
    const { conflict } = await this.log.append({
      workspace,
      stream: callStream(call.id),
      expectedVersion: call.version,
      actor,
      events,
      guard,
      attachments: attachment && [attachment],
      marker: isMarked ? markerChange(call, next) : undefined,
      announce: next.uncollected,
    });
    if (conflict) return undefined;
    if (next.status === 'approved' && call.status === 'waiting')
      this.queue.add({ workspace, id: call.id });
    return next;
  }

  private async read(ids: readonly string[]): Promise<Map<string, Recorded<CallEvent>[]>> {
    const calls = new Map<string, Recorded<CallEvent>[]>();
    for (const event of await this.log.readStreams<CallEvent>(ids.filter(isId).map(callStream))) {
      const id = known(callIdOf(event.stream));
      if (!calls.get(id)?.push(event)) calls.set(id, [event]);
    }
    return calls;
  }
}

/** Keeps a call findable by the same request for as long as a repeat should join it. */
function markerChange(before: Call, after: Call): MarkerChange | undefined {
  if (before.status === after.status && before.uncollected === after.uncollected) return undefined;
  if (after.status === 'outcome_unknown') return { change: 'release' };
  if (!hasEnded(after)) return before.uncollected ? undefined : { change: 'release' };
  return after.uncollected
    ? { change: 'release', forSeconds: COLLECT_SECONDS }
    : { change: 'clear' };
}

/** Spelled out, because spreading objects of many shapes is slow. */
export function dated({ type, data }: CallEvent, at: Date, actor: string): Dated<CallEvent> {
  return { type, data, at, actor } as Dated<CallEvent>;
}

export function callUnknown(): Refusal {
  return new Refusal('unknown', 'call_unknown', 'No such call. Check its id.');
}
