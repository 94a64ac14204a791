import {
  applyDecorators,
  createParamDecorator,
  HttpCode,
  RequestMapping,
  RequestMethod,
  SetMetadata,
  type ExecutionContext,
  type Type,
} from '@nestjs/common';
import { ApiBearerAuth, ApiOperation, ApiResponse, getSchemaPath } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import type { Ticket } from '#admission';
import type { JsonDocument } from '#json';
import type { Principal } from './principal.js';
import { ProblemView } from './problems.js';

export const ROUTE = Symbol('route');

export interface RouteOptions {
  /** The view that it answers with. Without one it answers 204. */
  returns?: Type;
  status?: number;
  /** The kinds of credential that may come here. The default is a member's. */
  openTo?: Principal['kind'][] | 'anyone';
}

export interface ApiRequest extends FastifyRequest {
  principal?: Principal;
  ticket?: Ticket;
  /** The body as it arrived. */
  document?: JsonDocument;
}

/** A route of the REST API. The method's name is its operation id. */
export function Route(
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE',
  path: string,
  summary: string,
  options: RouteOptions = {},
): MethodDecorator {
  const { returns, status = returns ? 200 : 204, openTo = ['member'] } = options;
  const problem = { 'application/problem+json': { schema: { $ref: getSchemaPath(ProblemView) } } };
  return applyDecorators(
    RequestMapping({ method: RequestMethod[method], path }),
    HttpCode(status),
    SetMetadata(ROUTE, { returns, status, openTo } satisfies RouteOptions),
    ApiOperation({ summary }),
    ApiResponse({ status, type: returns, description: 'Success' }),
    ApiResponse({ status: 'default', description: 'A refusal', content: problem }),
    ...(openTo === 'anyone' ? [] : [ApiBearerAuth()]),
  );
}

/** Who is asking. It comes from their credential, never from input. */
export const By = createParamDecorator(
  (_: unknown, context: ExecutionContext) =>
    context.switchToHttp().getRequest<ApiRequest>().principal,
);
