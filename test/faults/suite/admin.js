import { setTimeout as sleep } from 'node:timers/promises';

/** Keeps making the agents' policy stricter and looser, and records when each was in force. */
export class Admin {
  /** `{ agent, kind, tool, beganAt, from, until }`: from its acknowledgement to its undoing. */
  restrictions = [];

  constructor(balancer, connection) {
    Object.assign(this, { balancer, connection });
  }

  /** Restricts one agent for a moment, then lifts that and publishes. */
  async change(agent, random) {
    const kind = random.pick(['revocation', 'deny rule', 'mode']);
    const tool = kind === 'mode' ? 'note' : random.pick(['look', 'note', 'send']);
    const [tighten, loosen] = this.#stepsOf(kind, agent, tool);
    const restriction = { agent, kind, tool, beganAt: Date.now() };
    await tighten();
    this.restrictions.push(Object.assign(restriction, { from: Date.now() }));
    await sleep(random.between(100, 900));
    restriction.until = Date.now();
    await loosen();
    await this.#ask('POST', `/agents/${agent}/publish`, {});
  }

  #stepsOf(kind, agent, tool) {
    const path = `/agents/${agent}`;
    const grant = { connection: this.connection, tools: [tool] };
    return {
      revocation: [
        () => this.#ask('POST', `${path}/revocations`, grant),
        () => this.#ask('POST', `${path}/grants`, grant),
      ],
      'deny rule': [
        () => this.#ask('POST', '/rules', { agent, tool: `v__${tool}`, effect: 'deny' }),
        () => this.#removeRules(agent),
      ],
      mode: [
        () => this.#ask('PATCH', path, { mode: 'supervised' }),
        () => this.#ask('PATCH', path, { mode: 'guarded' }),
      ],
    }[kind];
  }

  /** A repeat after a lost answer may have added the rule twice. */
  async #removeRules(agent) {
    const { items } = await this.#ask('GET', '/rules');
    for (const { id } of items.filter((rule) => rule.agent === agent))
      await this.#ask('DELETE', `/rules/${id}`);
  }

  /** It has no time limit: a request left with a paused node could undo a later restriction. */
  async #ask(method, path, body) {
    const reply = await this.balancer.insist({ method, path: `/v1${path}`, body });
    if (reply.status < 300 || reply.body.code === 'rule_removed') return reply.body;
    throw new Error(`${method} ${path} answered ${reply.status}: ${JSON.stringify(reply.body)}`);
  }
}
