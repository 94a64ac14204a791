import { Random } from './random.js';

const PATIENCE_MS = 5000;
const TOOLS = ['look', 'look', 'look', 'look', 'note', 'note', 'note', 'note', 'send', 'send'];

/** The agents, and their record of what they asked for and were told. */
export class Clients {
  /** `{ ref, agent, tool, beganAt }`, and once acknowledged `{ id, status, text }`. */
  requests = [];
  acknowledged = 0;

  constructor(balancer, agents, reviewer, seed) {
    Object.assign(this, { balancer, agents, reviewer, seed });
  }

  async call({ gateway, ...given } = {}) {
    const ref = this.requests.length;
    const random = new Random(this.seed, `request ${ref}`);
    const { agent = random.pick(this.agents), tool = random.pick(TOOLS) } = given;
    const request = { ref, agent: agent.id, tool, beganAt: Date.now() };
    this.requests.push(request);
    const sending = { token: agent.key, timeoutMs: PATIENCE_MS, gateway };
    const isKeyed = !given.tool && random.chance(0.4);
    // Some hang up before the vendor has answered.
    if (!given.tool && !isKeyed && random.chance(0.02))
      sending.timeoutMs = Math.ceil(random.between(0, 40));
    const told = await (isKeyed
      ? this.#overRest(request, sending)
      : this.#overMcp(request, sending));
    if (!told) return request;
    this.acknowledged++;
    Object.assign(request, told);
    if (told.status === 'waiting') await this.reviewer.review(told.id);
    return request;
  }

  /** With an idempotency key, so it is repeated on any node until it has an answer. */
  async #overRest({ ref, tool }, sending) {
    const { status, body } = await this.balancer.insist({
      ...sending,
      path: '/v1/calls',
      headers: { 'idempotency-key': `request-${ref}` },
      body: { tool: `v__${tool}`, arguments: { ref } },
    });
    return status < 300 && { id: body.id, status: body.status, text: body.result?.content[0].text };
  }

  /** With no key a repeat may rightly be a new call, so there is one try. */
  async #overMcp({ ref, tool }, sending) {
    const params = { name: `v__${tool}`, arguments: { ref } };
    const reply = await this.balancer.send({
      ...sending,
      path: '/mcp',
      headers: { accept: 'application/json, text/event-stream' },
      body: { jsonrpc: '2.0', id: ref, method: 'tools/call', params },
    });
    const result = reply?.body?.result;
    if (!result) return undefined;
    const { id, status } = result._meta['countersign/call'];
    return { id, status, text: result.content[0].text };
  }
}
