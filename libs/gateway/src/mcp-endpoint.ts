import type { IncomingMessage, ServerResponse } from 'node:http';
import { Injectable } from '@nestjs/common';
import { Admission, type Ticket } from '#admission';
import { readBody, type Caller } from '#api';
import { Line } from '#calls';
import { forbidden, Refusal } from '#policy';
import { Settings } from '#runtime';
import { Authenticator, bearerIn } from '#workspaces';
import { Cancellations } from './cancellations.js';
import { Handshakes } from './handshakes.js';
import { Message } from './message.js';
import { Reply } from './reply.js';
import { ToolCalls } from './tool-calls.js';
import { ToolLists } from './tool-lists.js';

const PATH = /^\/mcp\/?(?:\?|$)/;

/** `/mcp`. It sits in front of the web framework, which would cost more than all the rest of a call. */
@Injectable()
export class McpEndpoint {
  constructor(
    private readonly settings: Settings,
    private readonly authenticator: Authenticator,
    private readonly calls: ToolCalls,
    private readonly lists: ToolLists,
    private readonly cancellations: Cancellations,
    private readonly handshakes: Handshakes,
    private readonly admission: Admission,
  ) {}

  static serves({ url = '' }: IncomingMessage): boolean {
    return PATH.test(url);
  }

  /** Never rejects. */
  async handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const reply = new Reply(response);
    let ticket: Ticket | undefined;
    try {
      const { method, headers } = request;
      if (headers.origin !== undefined && headers.origin !== new URL(this.settings.baseUrl).origin)
        throw forbidden('A web page on another origin may not use this endpoint.');
      const secret = bearerIn(headers.authorization);
      const known = this.authenticator.knownCaller(secret);
      const caller = known ?? (await this.authenticate(secret));
      ticket = this.admission.enterMcp(caller, request);
      if (method === 'GET' && headers['mcp-session-id'])
        return this.handshakes.openStream(caller, response);
      if (method !== 'POST') return void response.writeHead(405, { allow: 'POST' }).end();

      const document = await readBody(request, this.settings, ticket);
      if (!document)
        throw new Refusal(
          'malformed',
          'invalid_json',
          'The body is empty. Send a JSON-RPC message.',
        );
      const message = new Message(document, headers);
      reply.idJson = message.idJson ?? 'null';
      const session = headers['mcp-session-id'];
      if (message.isSoundRequest && (await this.answer(caller, message, session, reply))) return;

      // A credential that was revoked on another node must not get even a handshake.
      if (known) await this.authenticate(secret);
      const cancelled =
        message.method === 'notifications/cancelled' && document.textAt('params', 'requestId');
      if (cancelled) await this.cancellations.cancel(caller, session, cancelled);
      await this.handshakes.serve(caller, message, request, response);
    } catch (error) {
      reply.error(error, `${this.settings.baseUrl}/.well-known/oauth-protected-resource/mcp`);
    } finally {
      ticket?.finish(response);
    }
  }

  /** Returns whether the method is one that we answer ourselves. */
  private async answer(
    caller: Caller,
    message: Message,
    session: unknown,
    reply: Reply,
  ): Promise<boolean> {
    const { method, isModern } = message;
    if (method === 'tools/call') {
      const token = message.progressTokenJson;
      const line = Line.over(
        reply.response,
        token ? (progress) => reply.progress(token, progress) : undefined,
        message.meta.traceparent,
      );
      const place = this.cancellations.add(line, caller, session, reply.idJson);
      try {
        reply.result(await this.calls.call(caller, message, line));
      } finally {
        this.cancellations.remove(place);
      }
    } else if (method === 'tools/list')
      reply.readyResult(await this.lists.resultFor(caller, isModern));
    else if (!isModern) return false;
    else if (method === 'tasks/get') reply.result(await this.calls.getTask(caller, message));
    else if (method === 'tasks/update') reply.result(await this.calls.updateTask(caller, message));
    else if (method === 'tasks/cancel') reply.result(await this.calls.cancelTask(caller, message));
    else return false;
    return true;
  }

  private async authenticate(secret: string): Promise<Caller> {
    const principal = await this.authenticator.authenticate(secret);
    if (principal.kind === 'agent') return principal;
    throw forbidden("This needs an agent's key or pass. Make one with POST /v1/agents/{id}/keys.");
  }
}
