import type { PolicyRecord } from '../past/policy-history.js';

/** What to call the things that events know by id: their latest names, even if since removed. */
export class Names {
  private readonly names = new Map<string, string>();
  /** By rule or stop, the event that made it. */
  private readonly origins = new Map<string, PolicyRecord>();

  /** `people` is left empty where no personal detail may appear. */
  constructor(
    history: readonly PolicyRecord[],
    private readonly people: ReadonlyMap<string, { name?: string; email?: string }> = new Map(),
  ) {
    for (const event of history) {
      const { type, data } = event;
      if (type === 'AgentCreated' || type === 'AgentChanged') this.learn(data.agent, data.name);
      else if (type === 'ConnectionCreated' || type === 'ConnectionChanged')
        this.learn(data.connection, data.name);
      else if (type === 'RuleAdded') this.origins.set(data.rule, event);
      else if (type === 'CallsStopped') this.origins.set(data.stop, event);
    }
  }

  /** A member, a visitor or an agent. */
  someone(id: string): string {
    if (this.names.has(id)) return this.agent(id);
    const { name, email } = this.people.get(id) ?? {};
    return name ?? email ?? `person ${id}`;
  }

  actor(actor: string): string {
    if (actor === 'system') return 'Countersign';
    return actor === 'operator'
      ? 'the operator'
      : this.someone(actor.slice(actor.indexOf(':') + 1));
  }

  agent(id: string): string {
    return `agent ${this.quoted(id)}`;
  }

  connection(id: string): string {
    return `connection ${this.quoted(id)}`;
  }

  rule(id: string): string {
    const origin = this.origins.get(id);
    if (origin?.type !== 'RuleAdded') return `rule ${id}`;
    const { name, effect, tool } = origin.data;
    return name === undefined
      ? `${effect} rule on ${JSON.stringify(tool)}`
      : `rule ${JSON.stringify(name)}`;
  }

  originOf(ruleOrStop: string): PolicyRecord | undefined {
    return this.origins.get(ruleOrStop);
  }

  private quoted(id: string): string {
    const name = this.names.get(id);
    return name === undefined ? id : JSON.stringify(name);
  }

  private learn(id: string, name?: string): void {
    if (name !== undefined) this.names.set(id, name);
  }
}
