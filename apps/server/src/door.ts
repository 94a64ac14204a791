import type { ServerResponse } from 'node:http';
import type { INestApplicationContext } from '@nestjs/common';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { Admission, whenClosed, type Ticket } from '#admission';
import { headersFor, problemOf, sendProblem, type ApiRequest } from '#api';
import { Settings } from '#runtime';
import { RequestAuthenticator } from '#workspaces';

/** A full node is neither dead nor to be lost from sight. */
const ALWAYS_OPEN = new Set(['/healthz', '/readyz', '/metrics']);
const POLL_MS = 250;

/** Gives each REST and GraphQL request a place before its body is read, or turns it away. */
export function keepDoor(app: INestApplicationContext, fastify: FastifyInstance): void {
  const admission = app.get(Admission);
  const authenticator = app.get(RequestAuthenticator);
  const { vendorCallSeconds } = app.get(Settings);

  fastify.addHook('onRequest', (request: ApiRequest, reply, done) => {
    const route = request.routeOptions.url;
    if (route && ALWAYS_OPEN.has(route)) return done();
    const { workspace, id, mayBeGuessing } = authenticator.senderOf(request.headers);
    const enter = (): void => {
      let ticket: Ticket;
      try {
        ticket = request.ticket = admission.enter(workspace, id);
      } catch (error) {
        return route === '/graphql' ? sendErrors(reply, error) : sendProblem(reply, error);
      }
      whenClosed(reply.raw, () => finishAfterWork(ticket, reply.raw, vendorCallSeconds));
      done();
    };
    // Otherwise a full share of strangers would tell a wrong guess at once.
    if (mayBeGuessing && admission.guesses.areSlowed) void admission.guesses.pause().then(enter);
    else enter();
  });

  fastify.addHook('onSend', (request: ApiRequest, reply, payload, done) => {
    if (typeof payload === 'string') request.ticket?.replies(reply.raw, payload.length);
    done();
  });
}

/** A write runs on when its caller hangs up, and its arguments stay in memory until it ends. */
function finishAfterWork(ticket: Ticket, response: ServerResponse, maxSeconds: number): void {
  const isAtWork = ticket.bytes > 0 && !response.headersSent && !response.writableEnded;
  if (!isAtWork || maxSeconds <= 0) return ticket.finish(response);
  setTimeout(finishAfterWork, POLL_MS, ticket, response, maxSeconds - POLL_MS / 1000).unref();
}

function sendErrors(reply: FastifyReply, error: unknown): void {
  const problem = problemOf(error);
  const { detail: message, code, status } = problem;
  void reply
    .status(status)
    .headers(headersFor(problem))
    .send({ errors: [{ message, extensions: { code, status } }] });
}
