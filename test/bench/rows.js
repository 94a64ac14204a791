import { catalogSize, lookupTool, toolMarker, writeTool } from './catalog.js';
import { prose } from './texts.js';

const marker = Buffer.from(toolMarker);
let lastReference = 0;

export function wrong(reply) {
  return new Error(`Wrong reply: ${JSON.stringify(reply)?.slice(0, 500)}`);
}

/** A call whose arguments are about `bytes` long and never repeat. It returns the result. */
function call(
  tool,
  bytes,
  isRight = (result, text) => !result.isError && result.content[0].text === text,
) {
  const filler = prose(bytes - 80);
  return async (session, prefix) => {
    const reference = `ref-${++lastReference}`;
    const text = `${reference} ${filler}`;
    const args = `{"reference":"${reference}","quantity":2,"priority":"normal","text":"${text}"}`;
    const result = await session.call(prefix + tool, args);
    if (!isRight(result, text)) throw wrong(result);
    return result;
  };
}

export const stampOf = (result) => result._meta['countersign/call'];

/** A write by a supervised agent that does not wait. It never reaches the vendor. */
export const heldCalls = {
  clients: 32,
  callsPerRequest: 0,
  send: call(writeTool, 200, (result) => stampOf(result).status === 'waiting'),
};

/** Counts the tools in the bytes: parsing every listing would cost more than serving it. */
async function list(session) {
  const reply = await session.request('tools/list', '{}');
  let tools = 0;
  for (let at = reply.indexOf(marker); at !== -1; at = reply.indexOf(marker, at + 1)) tools++;
  if (tools !== catalogSize) throw wrong(String(reply));
}

/** `target` is Countersign's rate over the faster peer's. `mode` is that of the calling agent. */
export const rows = {
  small: {
    title: '200 B call, 32 clients',
    clients: 32,
    target: 4,
    send: call(lookupTool, 200),
  },
  single: {
    title: '200 B call, 1 client',
    clients: 1,
    target: 1,
    send: call(lookupTool, 200),
  },
  large: {
    title: '100 KB each way, 8 clients',
    clients: 8,
    target: 1,
    send: call(lookupTool, 100_000),
  },
  list: {
    title: `tools/list of ${catalogSize}, 8 clients`,
    clients: 8,
    target: 2,
    send: list,
    callsPerRequest: 0,
  },
  write: {
    title: '200 B write by an autonomous agent, 32 clients',
    clients: 32,
    target: 4,
    mode: 'autonomous',
    // To a peer it is the row `small` again.
    startsWarm: true,
    send: call(writeTool, 200),
  },
};
