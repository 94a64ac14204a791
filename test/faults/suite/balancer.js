import { setTimeout as sleep } from 'node:timers/promises';
import { Agent } from 'undici';

/** More would only lengthen the queues, and slow the changes of policy. */
const MAX_IN_FLIGHT = 20;
const RETRY_MS = 200;
const LATELY_MS = 100;

/** Spreads requests over the gateways that are up, with no stickiness. */
export class Balancer {
  #dispatcher = new Agent();
  #inFlight = new Map();
  #heardAt = new Map();

  constructor(gateways, random) {
    Object.assign(this, { gateways, random });
  }

  /** One try. Gives `{ status, body }`, or nothing if no answer came. */
  async send({ method = 'POST', path, token, headers, body, timeoutMs, gateway }) {
    const node = gateway ?? (await this.#choose(timeoutMs));
    this.#count(node, 1);
    try {
      const reply = await this.#dispatcher.request({
        origin: node.url,
        method,
        path,
        headers: {
          authorization: `Bearer ${token ?? node.settings.OWNER_TOKEN}`,
          ...(body && { 'content-type': 'application/json' }),
          ...headers,
        },
        body: body && JSON.stringify(body),
        signal: timeoutMs && AbortSignal.timeout(timeoutMs),
      });
      const text = await reply.body.text();
      if (reply.statusCode < 300) this.#heardAt.set(node, Date.now());
      return { status: reply.statusCode, body: text ? JSON.parse(text) : undefined };
    } catch {
      return undefined;
    } finally {
      this.#count(node, -1);
    }
  }

  /** Tries until some gateway gives a final answer. */
  async insist(request) {
    for (;;) {
      const reply = await this.send(request);
      if (reply && reply.status < 500 && reply.status !== 429) return reply;
      await sleep(RETRY_MS);
    }
  }

  close() {
    this.isClosed = true;
    return this.#dispatcher.destroy();
  }

  /** A request with no time limit waits for no room, and goes where an answer came from lately. */
  async #choose(timeoutMs) {
    const isOpen = (node) =>
      node.isUp && (!timeoutMs || (this.#inFlight.get(node) ?? 0) < MAX_IN_FLIGHT);
    while (!this.isClosed) {
      const open = this.gateways.filter(isOpen);
      const since = Math.max(...open.map((node) => this.#heardAt.get(node) ?? 0)) - LATELY_MS;
      const isFit = (node) => timeoutMs || (this.#heardAt.get(node) ?? 0) >= since;
      const node = this.random.pick(open.filter(isFit));
      if (node) return node;
      await sleep(50);
    }
    throw new Error('The run is over.');
  }

  #count(node, change) {
    this.#inFlight.set(node, (this.#inFlight.get(node) ?? 0) + change);
  }
}
