import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { lookupTool } from '../../bench/catalog.js';

const MAX_CONNECTIONS = 8000;
const PATIENCE_MS = 10_000;
const TICK_MS = 5;

function requestFor(host, { key, prefix }) {
  const text = 'The parcel left the warehouse on Monday. '.repeat(3);
  const params = { name: prefix + lookupTool, arguments: { reference: 'ref-0', text } };
  const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params });
  const headers = [
    'POST /mcp HTTP/1.1',
    `host: ${host}`,
    `authorization: Bearer ${key}`,
    'accept: application/json, text/event-stream',
    'content-type: application/json',
    `content-length: ${body.length}`,
  ];
  return Buffer.from(`${headers.join('\r\n')}\r\n\r\n${body}`);
}

/**
 * Open loop: a request falls due at `rate` whatever became of the others, and takes a free
 * connection or opens one. Past the last connection it is not sent, and not counted as offered.
 * `statuses` counts them by HTTP status. At the end every sender hangs up.
 */
export async function flood({ origin, agent, rate, seconds, signal }) {
  const { host, hostname, port } = new URL(origin);
  const request = requestFor(host, agent);
  const statuses = {};
  const [sockets, free] = [new Set(), []];
  const open = () => {
    const socket = connect(port, hostname);
    sockets.add(socket);
    return socket
      .setTimeout(PATIENCE_MS, () => socket.destroy())
      .on('error', () => undefined)
      .on('close', () => sockets.delete(socket))
      .on('data', (bytes) => {
        const status = /^HTTP\/1\.1 (\d+)/.exec(bytes.toString('latin1', 0, 12))?.[1];
        if (!status) return;
        statuses[status] = (statuses[status] ?? 0) + 1;
        free.push(socket);
      });
  };
  const take = () => {
    while (free.at(-1)?.writable === false) free.pop();
    return free.pop() ?? (sockets.size < MAX_CONNECTIONS ? open() : undefined);
  };

  const start = performance.now();
  let [due, offered] = [0, 0];
  for (let ms = 0; ms < seconds * 1000 && !signal.aborted; ms = performance.now() - start) {
    for (; due < (rate * ms) / 1000; due++) {
      const socket = take();
      socket?.write(request);
      if (socket) offered++;
    }
    await sleep(TICK_MS);
  }
  for (const socket of sockets) socket.destroy();
  return { offered, statuses };
}
