import { once } from 'node:events';
import type { Server, ServerResponse } from 'node:http';
import { connect, type AddressInfo, type Socket } from 'node:net';
import { text } from 'node:stream/consumers';
import { createBoundedServer } from './bounded-server.js';

const get = (path: string, more = '') => `GET ${path} HTTP/1.1\r\nhost: x\r\n${more}\r\n`;
const LAST = get('/', 'connection: close\r\n');
const answersIn = (all: string) => all.split('HTTP/1.1 200').length - 1;

let server: Server;
let held: ServerResponse[];
let clients: Socket[];

async function start(limits = {}) {
  [held, clients] = [[], []];
  server = createBoundedServer(
    { maxSockets: 100, requestArrivalSeconds: 60, ...limits },
    ({ url }, response) => (url === '/held' ? held.push(response) : response.end()),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
}

/** Resolves once the server has seen `event`. */
async function open(sent: string, event = 'connection') {
  const socket = connect((server.address() as AddressInfo).port, '127.0.0.1');
  clients.push(socket.on('error', () => undefined));
  socket.write(sent);
  await once(server, event);
  return socket;
}

const closed = (socket: Socket) => new Promise((resolve) => socket.resume().on('close', resolve));

afterEach(async () => {
  for (const socket of clients) socket.destroy();
  await once(server.close(), 'close');
});

it('gives up on a request that does not arrive, but not on one that is slow to answer', async () => {
  await start({ requestArrivalSeconds: 1 });
  const slow = await open(get('/held', 'connection: close\r\n'), 'request');
  const halves = ['', 'GET / HT', get('/held', 'content-length: 9\r\n') + 'half'];
  const sockets = [];
  for (const half of halves) sockets.push(await open(half));
  for (const answer of await Promise.all(sockets.map((it) => text(it))))
    expect(answer).toContain('HTTP/1.1 408');
  held[0]!.end();
  expect(answersIn(await text(slow))).toBe(1);
});

it('closes the oldest idle socket to make room, and never one that is in use', async () => {
  await start({ maxSockets: 5 });
  server.on('upgrade', (_request, socket) => socket.pipe(socket));
  const busy = await open(get('/held', 'connection: close\r\n'), 'request');
  const upgraded = await open(get('/', 'connection: upgrade\r\nupgrade: echo\r\n'), 'upgrade');
  const idle = [await open(''), await open('GET / HT'), await open(get('/'), 'request')];
  for (const socket of idle) {
    const gone = closed(socket);
    await open(get('/held'), 'request');
    await gone;
  }

  await closed(await open(get('/held')));
  expect(held).toHaveLength(4);
  expect(await text(upgraded.end('still here'))).toBe('still here');
  held[0]!.end();
  expect(answersIn(await text(busy))).toBe(1);
  expect(answersIn(await text(await open(LAST)))).toBe(1);
});

it('answers 64 pipelined requests behind the first, again and again', async () => {
  await start();
  const socket = await open('');
  let heard = '';
  socket.on('data', (chunk) => (heard += String(chunk)));
  for (const total of [65, 130]) {
    socket.write(get('/').repeat(65));
    while (answersIn(heard) < total) await once(socket, 'data');
  }
  expect(socket.destroyed).toBe(false);
});

it('closes a socket that pipelines more, and starts none of the rest', async () => {
  await start();
  await closed(await open(get('/held').repeat(5000)));
  expect(held).toHaveLength(65);
});
