import { Injectable } from '@nestjs/common';
import { Admission } from '#admission';
import { Definitions } from '#connections';
import { Cluster } from '#database';
import {
  accountFor,
  grantedTool,
  isConfirmedLookup,
  known,
  type Call,
  type CallEvent,
} from '#policy';
import { Settings } from '#runtime';
import { Vault } from '#vault';
import { Policies } from '#workspaces';
import { CallStore } from '../record/call-store.js';
import { Payloads, subjectOf } from '../record/payloads.js';
import { Limits } from '../usage/limits.js';
import { Reconsiderer } from '../waiting/reconsiderer.js';
import { CallQueue, type CallPointer } from './call-queue.js';
import { Forwarder, type Claim } from './forwarder.js';
import { Turns } from './turns.js';

/** Runs approved calls. A job may come twice; the claim in the log can be made only once. */
@Injectable()
export class CallWorker {
  constructor(
    private readonly queue: CallQueue,
    private readonly store: CallStore,
    private readonly payloads: Payloads,
    private readonly vault: Vault,
    private readonly policies: Policies,
    private readonly definitions: Definitions,
    private readonly reconsiderer: Reconsiderer,
    private readonly forwarder: Forwarder,
    private readonly cluster: Cluster,
    private readonly limits: Limits,
    private readonly admission: Admission,
    private readonly settings: Settings,
  ) {}

  /** Returns the function that stops it. */
  async start(): Promise<() => Promise<void>> {
    const turns = new Turns(this.admission, this.settings);
    const stop = await this.queue.consume((call) => this.take(call, turns));
    return async () => {
      await Promise.all([stop(), turns.stop()]);
    };
  }

  private async take({ workspace, id }: CallPointer, turns: Turns): Promise<void> {
    if (turns.has(id)) return;
    const call = await this.store.load(workspace, id);
    if (call.status !== 'approved') return;
    // If the call changes while it waits its turn, the claim meets a conflict and reads it again.
    await turns.take(call.request.connection, id, (maxLength) =>
      this.run(workspace, call, maxLength),
    );
  }

  private async run(workspace: string, approved: Call, maxLength: number): Promise<'large' | void> {
    const { fingerprint } = approved.request;
    const [facts, key, definitions] = await Promise.all([
      this.payloads.facts(workspace, approved),
      this.vault.existingKey(subjectOf(workspace, approved)),
      this.definitions.get(workspace, [fingerprint]),
      this.policies.current(workspace),
    ]);
    if ((facts?.arguments?.length ?? 0) > maxLength) return 'large';

    let target: Pick<Claim, 'accountId' | 'tool' | 'repeatable' | 'claimedAt'> | undefined;
    const { call, events } = await this.limits.claim(
      workspace,
      approved,
      (now, policy, usage): CallEvent[] => {
        if (now.status !== 'approved') return [];
        const { events: objections, decision } = this.reconsiderer.objections(
          policy,
          now,
          facts && { ...facts, usage },
        );
        if (objections.length > 0) return objections;
        const { connection, tool } = known(grantedTool(policy, now.request));
        target = {
          accountId: known(accountFor(connection, now.request.person?.id)),
          tool: tool.name,
          repeatable: isConfirmedLookup(tool),
          claimedAt: performance.now(),
        };
        const claim = { node: this.cluster.node, policyVersion: policy.version, decision };
        return [{ type: 'CallStarted', data: claim }];
      },
    );
    if (events.at(-1)?.type !== 'CallStarted') return;

    await this.forwarder.forward({
      ...known(target),
      workspace,
      call,
      inputSchema: known(definitions.get(fingerprint)).definition.inputSchema,
      argumentsJson: known(facts?.arguments),
      key: known(key),
    });
  }
}
