import type { IncomingMessage } from 'node:http';
import { Global, Injectable, Module } from '@nestjs/common';
import { Settings } from '#runtime';
import { Guesses } from './guesses.js';
import { Lane } from './lane.js';
import { Tally, type Bound } from './overloaded.js';
import { ResultBudget } from './result-budget.js';
import { Share, type ShareLimits } from './share.js';
import { Ticket } from './ticket.js';

/** Decides, from counters in memory, whether this node has room for a request or a call. */
@Injectable()
export class Admission {
  readonly results: ResultBudget;
  readonly guesses: Guesses;
  private readonly tally = new Tally();
  private readonly node: Share;
  private readonly workspaceLimits: ShareLimits;
  private readonly senderLimits: ShareLimits;
  private readonly lanes = new Map<string, Lane>();

  constructor(private readonly settings: Settings) {
    const { maxRequests, maxWorkspaceRequests, maxAgentRequests } = settings;
    const limits = (holder: string, bound: Bound, requests: number, part: number): ShareLimits => {
      const bytes = Math.floor(settings.maxRequestBytesInFlight * part);
      return { holder, bound, requests, bytes };
    };
    this.node = new Share(limits('This node', 'requests', maxRequests, 1), this.tally);
    this.workspaceLimits = limits(
      'This workspace',
      'workspace_requests',
      maxWorkspaceRequests,
      0.6,
    );
    this.senderLimits = limits('This caller', 'agent_requests', maxAgentRequests, 0.3);
    this.results = new ResultBudget(settings.maxResultBytesInFlight);
    this.guesses = new Guesses(settings.maxGuessesPerMinute, this.tally);
  }

  get refusals(): ReadonlyMap<Bound, number> {
    return this.tally.counts;
  }

  get inFlight(): { requests: number; requestBytes: number; resultBytes: number } {
    const { requests, bytes } = this.node;
    return { requests, requestBytes: bytes, resultBytes: this.results.bytes };
  }

  /** A place for a request of an agent or a member. Throws `Overloaded` if there is none. */
  enter(workspace: string, sender: string, kind: 'requests' | 'streams' = 'requests'): Ticket {
    const share = this.shareOf(workspace, sender);
    if (share.unreadBytes > this.settings.maxResultBytesInFlight / 2) {
      const what = `This caller has yet to read ${share.unreadBytes} bytes of replies`;
      throw this.tally.refuse('result_bytes', 'too_many', what);
    }
    return new Ticket(share, kind, this.results);
  }

  /** Idle clients that listen for changes are counted apart, so that they cannot crowd out calls. */
  enterMcp(caller: { workspace: string; agent: string }, request: IncomingMessage): Ticket {
    const listens =
      request.method === 'GET' || request.headers['mcp-method'] === 'subscriptions/listen';
    return this.enter(caller.workspace, caller.agent, listens ? 'streams' : 'requests');
  }

  /** A place at a vendor for a call that runs at once. Give it back with `leave`. */
  enterLane(caller: { workspace: string; agent: string }, connection: string): Lane {
    const lane = this.laneOf(connection);
    lane.enter(this.shareOf(caller.workspace, caller.agent));
    return lane;
  }

  laneOf(connection: string): Lane {
    let lane = this.lanes.get(connection);
    if (!lane)
      this.lanes.set(connection, (lane = new Lane(this.settings.maxConnectionCalls, this.tally)));
    return lane;
  }

  private shareOf(workspace: string, sender: string): Share {
    return this.node.child(workspace, this.workspaceLimits).child(sender, this.senderLimits);
  }
}

@Global()
@Module({ providers: [Admission], exports: [Admission] })
export class AdmissionModule {}
