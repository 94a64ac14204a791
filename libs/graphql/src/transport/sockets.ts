import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { GraphQLError, OperationTypeNode } from 'graphql';
import { CloseCode, handleProtocols, makeServer, type Server } from 'graphql-ws';
import { WebSocketServer } from 'ws';
import { problemOf } from '#api';
import { isObject, stringify } from '#json';
import { Refusal } from '#policy';
import { inBackground } from '#runtime';
import { Context, type Services } from '../execution/context.js';
import { errorsOf, formatted } from '../execution/errors.js';
import { invalid, type Preparer } from '../execution/preparer.js';
import { Peer, TRY_AGAIN_LATER } from './peer.js';

const MAX_MESSAGE_BYTES = 256 * 1024;
const MAX_OPERATIONS = 100;
const RECHECK_MS = 2000;
const PING_MS = 25_000;
const CLOSE_MS = 2000;

/** The protocol graphql-transport-ws. A socket lasts as long as its credential. */
export class Sockets {
  private readonly server = new WebSocketServer({
    noServer: true,
    maxPayload: MAX_MESSAGE_BYTES,
    // @ts-expect-error -- ws has this option, and its types do not
    closeTimeout: CLOSE_MS,
    handleProtocols,
  });
  private readonly protocol: Server<Peer>;

  constructor(
    private readonly services: Services,
    preparer: Preparer,
  ) {
    this.protocol = makeServer<Record<string, unknown>, Peer>({
      onConnect: async ({ connectionParams = {}, extra: peer }) => {
        peer.headers.authorization =
          authorizationIn(connectionParams) ?? peer.headers.authorization;
        if (!(await this.stands(peer))) return false;
        const { workspace, id } = services.authenticator.senderOf(peer.headers);
        if (!peer.admit(() => services.admission.enter(workspace, id, 'streams'))) return false;
        this.watch(peer);
        return true;
      },
      onSubscribe: async ({ extra: peer, subscriptions }, _id, payload) => {
        try {
          if (Object.keys(subscriptions).length > MAX_OPERATIONS) throw tooManyOperations();
          const asked = { ...payload, variables: JSON.stringify(payload.variables ?? {}) };
          const args = await preparer.prepare(asked, new Context(services, peer));
          // The protocol has parsed the variables by now, and would have rounded a tool's arguments.
          if (args.kind === OperationTypeNode.MUTATION) throw invalid('Send a mutation by POST.');
          return args;
        } catch (originalError) {
          return [new GraphQLError('Refused', { originalError: originalError as Error })];
        }
      },
      onNext: (_context, _id, _payload, _args, result) => formatted(result),
      onError: (_context, _id, _payload, errors) =>
        errors.flatMap(({ originalError }) => errorsOf(originalError)),
      // The library can only call JSON.stringify, so exact JSON passes through it as one string.
      jsonMessageReplacer: (_key: string, message: unknown) => stringify(message),
    });
  }

  accept(request: IncomingMessage, stream: Duplex, head: Buffer): void {
    this.server.handleUpgrade(request, stream, head, (socket) => {
      const peer = new Peer(socket, request.socket, { ...request.headers });
      const closed = this.protocol.opened(
        {
          protocol: socket.protocol,
          send: (quoted) => peer.send(JSON.parse(quoted) as string),
          close: (code, reason) => socket.close(code, reason?.slice(0, 30)),
          onMessage: (receive) => peer.onMessage(receive),
        },
        peer,
      );
      socket.on('error', () => socket.terminate());
      socket.once('close', (code) => inBackground('end subscriptions', closed(code)));
    });
  }

  close(): void {
    this.server.close();
    for (const socket of this.server.clients) {
      socket.close(1001, 'Shutting down');
      socket.terminate();
    }
  }

  /** Closes the socket if its credential is no good, or cannot be checked. */
  private async stands(peer: Peer): Promise<boolean> {
    try {
      await new Context(this.services, peer).principal();
      return true;
    } catch (error) {
      const { status, code } = problemOf(error);
      peer.socket.close(status < 500 ? CloseCode.Forbidden : TRY_AGAIN_LATER, code);
      return false;
    }
  }

  private watch(peer: Peer): void {
    const { socket } = peer;
    let answered = true;
    const timers = [
      setInterval(() => void this.stands(peer), RECHECK_MS),
      setInterval(() => {
        if (answered) socket.ping();
        else socket.terminate();
        answered = false;
      }, PING_MS),
    ];
    socket.on('pong', () => (answered = true));
    socket.once('close', () => timers.forEach(clearInterval));
  }
}

/** A browser cannot set a WebSocket's headers, so clients send them when they have connected. */
function authorizationIn(params: Record<string, unknown>): string | undefined {
  const headers = Object.entries(isObject(params.headers) ? params.headers : params);
  const [, value] = headers.find(([name]) => name.toLowerCase() === 'authorization') ?? [];
  return typeof value === 'string' ? value : undefined;
}

function tooManyOperations(): Refusal {
  const message = `A socket can hold ${MAX_OPERATIONS} subscriptions. End some, or use one with no id.`;
  return new Refusal('too_many', 'too_many_subscriptions', message);
}
