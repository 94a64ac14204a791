// A local server of the 2025 generation that misbehaves on request.
//   --strict    exits unless its first message is `initialize`
//   --stubborn  outlives its input and SIGTERM, and starts a child that does too
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';

const STAY = "process.on('SIGTERM', () => {}); setTimeout(() => {}, 60_000);";
const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const heard = [];
let child;

if (process.argv.includes('--stubborn')) {
  process.on('SIGTERM', () => {});
  child = spawn(process.execPath, ['-e', STAY], { stdio: 'inherit' });
}

const tools = {
  echo: () => ({
    pid: process.pid,
    child: child?.pid,
    env: process.env,
    args: process.argv,
    heard,
  }),
  exit: () => process.exit(3),
  huge: () => ({ text: 'x'.repeat(300_000) }),
  vast: () => ({ text: 'x'.repeat(2_000_000) }),
  stall: ({ _meta: { progressToken } }) =>
    send({ method: 'notifications/progress', params: { progressToken, progress: 1 } }),
  change: () => [send({ method: 'notifications/tools/list_changed' })],
};

console.log('Starting up, on the wrong stream…');
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  heard.push(line);
  if (method === 'initialize')
    send({ id, result: { protocolVersion: '2025-06-18', capabilities: { tools: {} } } });
  else if (method === 'tools/call') {
    const structuredContent = tools[params.name](params);
    if (structuredContent) send({ id, result: { content: [], structuredContent } });
  } else if (method === 'server/discover' && process.argv.includes('--strict')) process.exit(1);
  else if (id !== undefined) send({ id, error: { code: -32601, message: 'Method not found' } });
}
