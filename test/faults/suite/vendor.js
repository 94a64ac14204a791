import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

export const GROUPS = { look: 'lookup', note: 'note', send: 'message' };
const tools = Object.keys(GROUPS).map((name) => ({ name, inputSchema: { type: 'object' } }));

/** What it does in place of answering. All but `refuses` come after the call has run. */
export const MISBEHAVIOURS = {
  'drops the connection': (response) => response.destroy(),
  'answers 500': (response) => response.writeHead(500).end(),
  'answers 503': (response) => response.writeHead(503).end(),
  'answers nonsense': (response) => response.writeHead(200).end('<html>'),
  'is slow': (_, answer) => sleep(3000).then(answer),
  refuses: (response) => response.writeHead(429).end(),
};

/** An MCP server that keeps its own record of every call, and removes no duplicate. */
export class Vendor {
  /** `{ id, ref, tool, at, ran, receipt }` */
  arrivals = [];
  ranIds = new Set();
  misbehaviour;
  #port = 0;
  #server = createServer({ keepAliveTimeout: 600_000 }, (request, response) => {
    this.#take(request, response).catch(() => response.destroy());
  });

  constructor(random) {
    this.random = random;
  }

  get url() {
    return `http://127.0.0.1:${this.#port}/mcp`;
  }

  async start() {
    await once(this.#server.listen(this.#port, '127.0.0.1'), 'listening');
    this.#port = this.#server.address().port;
  }

  stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  async #take(request, response) {
    if (request.method !== 'POST') return response.writeHead(405).end();
    const { id, method, params } = await json(request);
    const reply = (body) =>
      response
        .writeHead(200, { 'content-type': 'application/json' })
        .end(JSON.stringify({ jsonrpc: '2.0', id, ...body }));
    if (id === undefined) return response.writeHead(202).end();
    if (method === 'tools/call') return this.#call(params, response, reply);
    if (method === 'tools/list') return reply({ result: { tools } });
    if (method !== 'initialize') return reply({ error: { code: -32601, message: 'Not found' } });
    const serverInfo = { name: 'vendor', version: '1.0.0' };
    const { protocolVersion } = params;
    return reply({ result: { protocolVersion, capabilities: { tools: {} }, serverInfo } });
  }

  async #call({ name: tool, arguments: { ref }, _meta }, response, reply) {
    const id = _meta['countersign/idempotencyKey'];
    const misbehaviour = this.random.chance(0.5) ? this.misbehaviour : undefined;
    const ran = misbehaviour !== 'refuses';
    const receipt = randomUUID();
    this.arrivals.push({ id, ref, tool, at: Date.now(), ran, receipt });
    if (ran) this.ranIds.add(id);
    const answer = () => reply({ result: { content: [{ type: 'text', text: receipt }] } });
    if (misbehaviour) return MISBEHAVIOURS[misbehaviour](response, answer);
    // Long enough that a fault finds calls in flight.
    await sleep(this.random.between(0, 60));
    return answer();
  }
}
