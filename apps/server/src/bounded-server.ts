import { createServer, type RequestListener, type Server, type ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { LARGE_RESULT_BYTES } from '#admission';
import type { Settings } from '#runtime';

/** Longer than the idle limit of common load balancers, so that they close a connection first. */
const KEEP_ALIVE_MS = 75_000;
const CHECK_MS = 1000;
const MAX_PIPELINED = 64;
/** How many sockets are looked at to make room for one, so that a full node stays quick. */
const MAX_CANDIDATES = 100;

/** What node:http keeps on a socket. Reading it spares each request any bookkeeping of ours. */
interface HttpSocket extends Socket {
  _httpMessage?: ServerResponse | null;
  parser?: object | null;
}

/** An HTTP server whose sockets are bounded in number, in time and in requests that wait in line. */
export function createBoundedServer(
  { maxSockets, requestArrivalSeconds }: Pick<Settings, 'maxSockets' | 'requestArrivalSeconds'>,
  listener: RequestListener,
): Server {
  const options = {
    keepAliveTimeout: KEEP_ALIVE_MS,
    requestTimeout: requestArrivalSeconds * 1000,
    connectionsCheckingInterval: CHECK_MS,
  };
  const server = createServer(options, (request, response) => {
    // Only a pipelined request has a response with no socket yet.
    if (response.socket || joinsLine(request.socket, response)) listener(request, response);
  });

  // With `maxConnections`, whoever filled the node with idle sockets would shut everybody out.
  const sockets = new Set<Socket>();
  return server.on('connection', (socket) => {
    // One whose offer of an upgrade was declined comes a second time.
    if (sockets.has(socket)) return;
    if (sockets.size >= maxSockets && !closeOneIdle(sockets)) return void socket.destroy();
    sockets.add(socket.once('close', () => sockets.delete(socket)));
  });
}

const lines = new WeakMap<Socket, number>();

/** Node reads on however long the line is, and undoes a pause, so a long line ends its socket. */
function joinsLine(socket: Socket, response: ServerResponse): boolean {
  const length = (lines.get(socket) ?? 0) + 1;
  if (length > MAX_PIPELINED) socket.destroy();
  if (socket.destroyed) return false;
  lines.set(socket, length);
  response.once('socket', () => lines.set(socket, lines.get(socket)! - 1));
  return true;
}

/** The oldest goes first, and one that is in use moves to the back. */
function closeOneIdle(sockets: Set<Socket>): boolean {
  let looked = 0;
  for (const socket of sockets) {
    if (looked++ === MAX_CANDIDATES) break;
    sockets.delete(socket);
    if (!isInUse(socket)) return socket.destroy().destroyed;
    sockets.add(socket);
  }
  return false;
}

/** A WebSocket has no parser. It has bounds of its own, and so has a large reply that is unread. */
function isInUse({ parser, _httpMessage: response }: HttpSocket): boolean {
  if (!response) return !parser;
  return !response.writableEnded || response.writableLength > LARGE_RESULT_BYTES;
}
