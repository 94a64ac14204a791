// Lean clients, with one request in flight at a time. A session has `close()` and
// `call(tool, argumentsJson)`, which returns the tool's result. One that speaks MCP also has
// `request(method, paramsJson)`, which returns the bytes of the reply.
import { Client } from 'undici';

const protocolVersion = '2025-06-18';
const statelessVersion = '2026-07-28';
const clientInfo = { name: 'benchmark', version: '1.0.0' };
const hello = JSON.stringify({ protocolVersion, capabilities: {}, clientInfo });
const statelessMeta = JSON.stringify({
  'io.modelcontextprotocol/protocolVersion': statelessVersion,
  'io.modelcontextprotocol/clientInfo': clientInfo,
  'io.modelcontextprotocol/clientCapabilities': {},
});
const initialized = '{"jsonrpc":"2.0","method":"notifications/initialized"}';
const jsonHeaders = {
  'content-type': 'application/json',
  accept: 'application/json, text/event-stream',
};

let lastId = 0;

function message(method, paramsJson) {
  return `{"jsonrpc":"2.0","id":${++lastId},"method":"${method}","params":${paramsJson}}`;
}

function post(client, path, headers, body) {
  return new Promise((resolve, reject) => {
    const chunks = [];
    let head;
    client.dispatch(
      { method: 'POST', path, headers, body },
      {
        onRequestStart() {},
        onResponseStart: (_, status, replyHeaders) => (head = { status, headers: replyHeaders }),
        onResponseData: (_, chunk) => chunks.push(chunk),
        onResponseError: (_, error) => reject(error),
        onResponseEnd() {
          const bytes = chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
          if (head.status < 300) resolve({ headers: head.headers, bytes });
          else reject(new Error(`HTTP ${head.status}: ${bytes.toString('utf8', 0, 500)}`));
        },
      },
    );
  });
}

/** The data of the last event in a piece of an event stream. */
function eventData(bytes) {
  return bytes.subarray(bytes.lastIndexOf('\ndata: ') + '\ndata: '.length);
}

function messageIn({ headers, bytes }) {
  return headers['content-type'].startsWith('text/event-stream') ? eventData(bytes) : bytes;
}

const bearer = (key) => key && { authorization: `Bearer ${key}` };
const noResult = (bytes) => new Error(`No result: ${bytes.toString('utf8', 0, 500)}`);

function resultIn(bytes) {
  const { result } = JSON.parse(bytes.toString());
  if (!result) throw noResult(bytes);
  return result;
}

function callBy(request) {
  return async (tool, argumentsJson) =>
    resultIn(await request('tools/call', `{"name":"${tool}","arguments":${argumentsJson}}`));
}

export async function openHttpSession(origin, { key, path = '/mcp' } = {}) {
  const client = new Client(origin);
  const headers = { ...jsonHeaders, ...bearer(key) };
  const greeting = await post(client, path, headers, message('initialize', hello));
  const sessionId = greeting.headers['mcp-session-id'];
  if (sessionId) headers['mcp-session-id'] = sessionId;
  headers['mcp-protocol-version'] = protocolVersion;
  await post(client, path, headers, initialized);
  const request = async (method, paramsJson) =>
    messageIn(await post(client, path, headers, message(method, paramsJson)));
  return { request, call: callBy(request), close: () => client.destroy() };
}

/** Protocol 2026-07-28, which has no handshake. */
export function openStatelessSession(origin, { key, path = '/mcp' }) {
  const client = new Client(origin);
  const headers = {
    ...jsonHeaders,
    ...bearer(key),
    'mcp-protocol-version': statelessVersion,
    'mcp-method': 'tools/call',
  };
  return {
    async call(tool, argumentsJson) {
      headers['mcp-name'] = tool;
      const params = `{"name":"${tool}","arguments":${argumentsJson},"_meta":${statelessMeta}}`;
      return resultIn(messageIn(await post(client, path, headers, message('tools/call', params))));
    },
    close: () => client.destroy(),
  };
}

/** The transport of protocol 2024-11-05: requests are posted, and replies come on one stream. */
export async function openSseSession(origin) {
  const [listener, poster] = [new Client(origin, { bodyTimeout: 0 }), new Client(origin)];
  const { body: stream } = await listener.request({ method: 'GET', path: '/mcp' });
  let chunks = [];
  let pending;
  const nextEvent = () => new Promise((resolve, reject) => (pending = { resolve, reject }));
  stream.on('error', (error) => pending.reject(error));
  stream.on('data', (chunk) => {
    chunks.push(chunk);
    if (chunk.at(-1) !== 0x0a) return;
    const event = Buffer.concat(chunks);
    if (event.at(-2) !== 0x0a) return;
    chunks = [];
    pending.resolve(eventData(event));
  });

  const path = String(await nextEvent()).trim();
  const request = async (method, paramsJson) => {
    const sent = post(poster, path, jsonHeaders, message(method, paramsJson));
    return (await Promise.all([nextEvent(), sent]))[0];
  };
  await request('initialize', hello);
  await post(poster, path, jsonHeaders, initialized);
  const close = () => Promise.all([listener.destroy(), poster.destroy()]);
  return { request, call: callBy(request), close };
}

export function openRestSession(origin, { key }) {
  return postingSession(origin, key, '/v1/calls', {
    bodyOf: (tool, argumentsJson) => `{"tool":"${tool}","arguments":${argumentsJson}}`,
    callIn: (reply) => reply,
  });
}

export function openGraphqlSession(origin, { key }) {
  const query = 'mutation ($input: CallInput!) { requestCall(input: $input) { id status result } }';
  return postingSession(origin, key, '/graphql', {
    bodyOf: (tool, argumentsJson) =>
      `{"query":"${query}","variables":{"input":{"tool":"${tool}","arguments":${argumentsJson}}}}`,
    callIn: (reply) => reply.data?.requestCall,
  });
}

function postingSession(origin, key, path, { bodyOf, callIn }) {
  const client = new Client(origin);
  const headers = { 'content-type': 'application/json', ...bearer(key) };
  return {
    async call(tool, argumentsJson) {
      const { bytes } = await post(client, path, headers, bodyOf(tool, argumentsJson));
      const call = callIn(JSON.parse(bytes.toString()));
      if (call?.status !== 'succeeded') throw noResult(bytes);
      return call.result;
    },
    close: () => client.destroy(),
  };
}

/** An `openSession` whose clients share out the `{ key, tool? }` callers, and use each in turn. */
export function spreadOver(origin, callers) {
  return async ({ client, clients }) => {
    const share = callers.filter((_, index) => index % clients === client);
    const own = share.length > 0 ? share : [callers[client % callers.length]];
    const sessions = await Promise.all(own.map(({ key }) => openHttpSession(origin, { key })));
    let calls = 0;
    return {
      call(tool, argumentsJson) {
        const at = calls++ % own.length;
        return sessions[at].call(own[at].tool ?? tool, argumentsJson);
      },
      close: () => Promise.all(sessions.map((session) => session.close())),
    };
  };
}
