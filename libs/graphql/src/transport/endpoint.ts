import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import type { INestApplicationContext } from '@nestjs/common';
import type { OpenAPIObject } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { execute, OperationTypeNode, type FormattedExecutionResult } from 'graphql';
import type { ApiRequest } from '#api';
import { isObject } from '#json';
import { Settings } from '#runtime';
import { Context, Services } from '../execution/context.js';
import { errorsOf, formatted } from '../execution/errors.js';
import { invalid, Preparer, type Asked } from '../execution/preparer.js';
import { schemaOf } from '../schema/schema.js';
import { Sockets } from './sockets.js';

/** `/graphql`: queries and mutations by POST, and subscriptions over a WebSocket. */
export class Endpoint {
  private readonly services: Services;
  private readonly preparer: Preparer;
  private readonly sockets: Sockets;

  constructor(app: INestApplicationContext, api: OpenAPIObject) {
    this.services = new Services(app);
    this.preparer = new Preparer(schemaOf(api), app.get(Settings));
    this.sockets = new Sockets(this.services, this.preparer);
  }

  async answer(request: ApiRequest, reply: FastifyReply): Promise<FormattedExecutionResult> {
    // Each call that a request makes listens for its end.
    const response = reply.raw.setMaxListeners(0);
    const context = new Context(this.services, { headers: request.headers, response });
    let result: FormattedExecutionResult;
    try {
      const args = await this.preparer.prepare(askedIn(request), context);
      if (args.kind === OperationTypeNode.SUBSCRIPTION)
        throw invalid('Subscribe over a WebSocket, with the protocol graphql-transport-ws.');
      result = formatted(await execute(args));
    } catch (error) {
      result = { errors: errorsOf(error) };
    }
    const status = statusOf(result);
    if (status === 401) void reply.header('www-authenticate', 'Bearer');
    if (result.errors?.some(({ extensions }) => extensions?.code === 'overloaded'))
      void reply.header('retry-after', '1');
    void reply.status(status);
    return result;
  }

  accept(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    this.sockets.accept(request, socket, head);
  }

  close(): void {
    this.sockets.close();
  }
}

function askedIn({ document }: ApiRequest): Asked {
  const { query, operationName, variables } = (document?.value ?? {}) as Record<string, unknown>;
  if (typeof query !== 'string') throw invalid('POST a JSON object that has a query.');
  if (!isObject(variables ?? {})) throw invalid('variables must be a JSON object.');
  if (typeof (operationName ?? '') !== 'string') throw invalid('operationName must be text.');
  return {
    query,
    operationName: (operationName as string | null) || undefined,
    variables: document?.textAt('variables'),
  };
}

/** 200 once anything has run. With nothing but a bad credential it is 401, as in REST. */
function statusOf({ data, errors = [] }: FormattedExecutionResult): number {
  const statuses = errors.map(({ extensions }) => Number(extensions?.status));
  if (data === undefined) return statuses[0] ?? 400;
  const isEmpty = Object.values(data ?? {}).every((value) => value === null);
  return isEmpty && statuses.length > 0 && statuses.every((status) => status === 401) ? 401 : 200;
}
