import type { RequestListener } from 'node:http';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { inputPipe, ProblemFilter, readBody, sendProblem, type ApiRequest } from '#api';
import { McpEndpoint } from '#gateway';
import { serveGraphql } from '#graphql';
import { isObject, stringify } from '#json';
import { Refusal } from '#policy';
import type { Settings } from '#runtime';
import { applicationOn, NEST_OPTIONS } from './application.js';
import { createBoundedServer } from './bounded-server.js';
import { serveConsole } from './console.js';
import { keepDoor } from './door.js';
import type { Foundation } from './foundation.js';
import { describeApi, serveOpenApi } from './openapi.js';

/** Requests that come before `open` is called wait for it. */
export async function createHttpApplication(
  foundation: Foundation,
  settings: Settings,
): Promise<{ app: NestFastifyApplication; open: () => void }> {
  const early: Parameters<RequestListener>[] = [];
  let route: RequestListener = (...exchange) => early.push(exchange);
  const server = createBoundedServer(settings, (request, response) => route(request, response));
  const adapter = new FastifyAdapter({
    serverFactory: () => server,
    frameworkErrors: (error: Error, _request: unknown, reply: FastifyReply) =>
      sendProblem(reply, error),
    routerOptions: { maxParamLength: 1024 },
  });
  const app = await NestFactory.create<NestFastifyApplication>(applicationOn(foundation), adapter, {
    ...NEST_OPTIONS,
    bodyParser: false,
  });
  speakExactJson(adapter.getInstance(), settings);
  keepDoor(app, adapter.getInstance());
  serveOpenApi(app);
  serveGraphql(app, () => describeApi(app));
  serveConsole(adapter.getInstance());
  await app.useGlobalFilters(new ProblemFilter()).useGlobalPipes(inputPipe).init();

  const mcp = app.get(McpEndpoint);
  const fastify = adapter.getInstance();
  const open = (): void => {
    route = (request, response) => {
      if (McpEndpoint.serves(request)) void mcp.handle(request, response);
      else fastify.routing(request, response);
    };
    for (const exchange of early.splice(0)) route(...exchange);
  };
  return { app, open };
}

function speakExactJson(fastify: FastifyInstance, settings: Settings): void {
  const parse = async (request: ApiRequest): Promise<unknown> => {
    request.document = await readBody(request.raw, settings, request.ticket);
    const body = request.document ? request.document.value : {};
    if (isObject(body)) return body;
    throw new Refusal('malformed', 'not_an_object', 'The body must be a JSON object.');
  };
  fastify.removeAllContentTypeParsers();
  // Whatever it is labelled, since `curl -d` calls JSON a form.
  fastify.addContentTypeParser('*', parse);
  fastify.setReplySerializer(stringify);
  fastify.addHook('onRequest', (_request, reply, done) => {
    void reply.headers({ 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' });
    done();
  });
}
