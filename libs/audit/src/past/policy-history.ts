import { setImmediate as nextTurn } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { EventLog, Fold, type Recorded } from '#event-log';
import { emptyWorkspace, evolve, policyStream, type PolicyEvent, type Workspace } from '#policy';

const EVENTS_PER_TURN = 500;

export type PolicyRecord = Recorded<PolicyEvent>;

interface History {
  events: PolicyRecord[];
  byTopic: Map<string, PolicyRecord[]>;
}

/** The policy's events, kept in memory for as long as someone keeps asking about the past. */
@Injectable()
export class PolicyHistory {
  private readonly histories = new LRUCache<string, Fold<History, PolicyEvent>>({
    max: 20,
    ttl: 10 * 60_000,
    ttlAutopurge: true,
    updateAgeOnGet: true,
  });

  constructor(private readonly log: EventLog) {}

  /** Oldest first, so the event of version `n` is at index `n - 1`. */
  async events(workspace: string): Promise<readonly PolicyRecord[]> {
    return (await this.current(workspace)).events;
  }

  /** Only the events of these topics, oldest first. It takes no longer on a longer history. */
  async about(workspace: string, topics: Iterable<string>): Promise<PolicyRecord[]> {
    const { byTopic } = await this.current(workspace);
    return [...new Set(topics)]
      .flatMap((topic) => byTopic.get(topic) ?? [])
      .sort((a, b) => a.version - b.version);
  }

  /** The policy as it stood after the last event that had happened. */
  async at(id: string, hadHappened: (event: Recorded) => boolean): Promise<Workspace> {
    const workspace = emptyWorkspace(id);
    for (const event of await this.events(id)) {
      if (!hadHappened(event)) break;
      evolve(workspace, event);
      if (event.version % EVENTS_PER_TURN === 0) await nextTurn();
    }
    return workspace;
  }

  private current(workspace: string): Promise<History> {
    const history =
      this.histories.get(workspace) ??
      new Fold<History, PolicyEvent>(this.log, {
        stream: policyStream(workspace),
        initial: { events: [], byTopic: new Map() },
        evolve: remember,
      });
    this.histories.set(workspace, history);
    return history.refresh();
  }
}

function remember({ events, byTopic }: History, event: PolicyRecord): void {
  events.push(event);
  const topic = topicOf(event);
  if (byTopic.has(topic)) byTopic.get(topic)!.push(event);
  else byTopic.set(topic, [event]);
}

/** The id of the first of these that it names, or else its type. */
function topicOf({ type, data }: PolicyRecord): string {
  const { rule, agent, connection, member, person } = data as Partial<Record<string, string>>;
  return rule ?? agent ?? connection ?? member ?? person ?? type;
}
