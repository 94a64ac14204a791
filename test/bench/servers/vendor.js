// MCP servers that do as little as they can, and count their calls together.
//   POST /mcp             the usual server
//   PUT  /servers         adds one with the traits of `serverWith`, and answers { path }
//   GET  /calls/<count>   the `stats`, once that many calls have arrived
import { createServer } from 'node:http';
import { catalog, catalogSize } from '../catalog.js';
import { nowMs } from '../statistics.js';
import { records } from '../texts.js';

const capabilities = { tools: {} };
const servers = new Map([['/mcp', serverWith({})]]);
/** `mostInFlight` counts slow calls, from when the last server was added. */
const stats = { calls: 0, lastCallAtMs: 0, mostInFlight: 0 };
let [waiting, inFlight] = [[], 0];

/** A call gets its argument `text` back. With `tools` given, it gets all its arguments. */
function serverWith({ size = catalogSize, edition = 'usual', tools, ...traits }) {
  const { stateless = false, streams = false, delayMs = 0, resultBytes = 0 } = traits;
  const kind = stateless ? { resultType: 'complete' } : {};
  const more = resultBytes
    ? `,${JSON.stringify({ type: 'text', text: records(resultBytes) })}`
    : '';
  return {
    stateless,
    streams,
    delayMs,
    listing: Buffer.from(JSON.stringify({ ...kind, tools: tools ?? catalog(size, edition) })),
    echo: tools ? JSON.stringify : ({ text }) => text,
    ending: Buffer.from(`${more}]${stateless ? ',"resultType":"complete"' : ''}}`),
  };
}

function reportStats() {
  const due = waiting.filter(({ calls }) => calls <= stats.calls);
  for (const { response } of due) response.end(JSON.stringify(stats));
  waiting = waiting.filter((one) => !due.includes(one));
}

/** The result in pieces, or nothing if the server has no such method. */
function resultOf({ method, params }, { stateless, listing, echo, ending }) {
  switch (method) {
    case 'tools/call':
      stats.calls += 1;
      stats.lastCallAtMs = nowMs();
      if (waiting.length > 0) reportStats();
      return [
        `{"content":[${JSON.stringify({ type: 'text', text: echo(params.arguments) })}`,
        ending,
      ];
    case 'tools/list':
      return [listing];
    case 'server/discover': {
      const result = { resultType: 'complete', supportedVersions: ['2026-07-28'], capabilities };
      return stateless ? [JSON.stringify(result)] : undefined;
    }
    case 'initialize': {
      const { protocolVersion } = params;
      const serverInfo = { name: 'benchmark-vendor', version: '1.0.0' };
      return stateless
        ? undefined
        : [JSON.stringify({ protocolVersion, capabilities, serverInfo })];
    }
    case 'ping':
      return ['{}'];
    default:
      return undefined;
  }
}

function answer(message, server, response) {
  if (message.id === undefined) return response.writeHead(202).end();
  const result = resultOf(message, server);
  const [first, ...rest] = result ?? ['{"code":-32601,"message":"Method not found"}'];
  const head = `{"jsonrpc":"2.0","id":${JSON.stringify(message.id)},"${result ? 'result' : 'error'}":`;
  const pieces = [head, first, ...rest, '}'];
  const reply = () => (server.streams ? stream : send)(pieces, response);
  if (!server.delayMs || message.method !== 'tools/call') return reply();
  stats.mostInFlight = Math.max(stats.mostInFlight, ++inFlight);
  return setTimeout(() => {
    inFlight--;
    reply();
  }, server.delayMs);
}

function send(pieces, response) {
  const length = pieces.reduce((sum, piece) => sum + Buffer.byteLength(piece), 0);
  response.writeHead(200, { 'content-type': 'application/json', 'content-length': length });
  response.cork();
  for (const piece of pieces) response.write(piece);
  response.end();
}

/** The head, the event and the end each go out by themselves, as they do from a real server. */
function stream(pieces, response) {
  response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
  const event = ['event: message\ndata: ', ...pieces, '\n\n'].map((piece) => Buffer.from(piece));
  response.write(Buffer.concat(event), () => response.end());
}

function add(traits, response) {
  const path = `/${servers.size}/mcp`;
  servers.set(path, serverWith(traits));
  stats.mostInFlight = 0;
  response.end(JSON.stringify({ path }));
}

createServer({ keepAliveTimeout: 600_000 }, (request, response) => {
  const { method, url } = request;
  const server = method === 'POST' && servers.get(url);
  if (server || method === 'PUT') {
    const chunks = [];
    request.on('data', (chunk) => chunks.push(chunk));
    request.on('end', () => {
      const body = JSON.parse(Buffer.concat(chunks).toString());
      if (server) answer(body, server, response);
      else add(body, response);
    });
  } else if (url.startsWith('/calls/')) {
    waiting.push({ calls: Number(url.slice('/calls/'.length)), response });
    reportStats();
  } else {
    response.writeHead(405).end();
  }
}).listen(Number(process.env.PORT), '127.0.0.1', 4096);
