import { STATUS_CODES } from 'node:http';
import {
  Catch,
  HttpException,
  ValidationPipe,
  type ArgumentsHost,
  type ExceptionFilter,
} from '@nestjs/common';
import type { ValidationError } from 'class-validator';
import type { FastifyReply } from 'fastify';
import { Refusal, type RefusalKind } from '#policy';
import { isOutage, logger, logUnavailable } from '#runtime';
import { Text, Whole } from './fields.js';

const MAX_PROBLEMS_SHOWN = 5;

const STATUSES: Record<RefusalKind, number> = {
  malformed: 400,
  unauthenticated: 401,
  forbidden: 403,
  unknown: 404,
  conflict: 409,
  too_large: 413,
  invalid: 422,
  too_many: 429,
  unavailable: 503,
};

export class ProblemView {
  @Text("The HTTP status's name.") title!: string;
  @Whole('The HTTP status.') status!: number;
  @Text('A stable name for the problem.') code!: string;
  @Text('What is wrong and what to do.') detail!: string;
}

/** What anyone may be told of an error. Only a fault of ours is logged. */
export function problemOf(error: unknown): ProblemView {
  const problem = (status: number, code: string, detail: string): ProblemView => ({
    title: STATUS_CODES[status] ?? 'Error',
    status,
    code,
    detail,
  });
  if (error instanceof Refusal) return problem(STATUSES[error.kind], error.code, error.message);
  if (isOutage(error)) return problemOf(logUnavailable(error));
  const status =
    error instanceof HttpException
      ? error.getStatus()
      : (error as { statusCode?: number } | undefined)?.statusCode;
  if (status === 404) return problem(404, 'route_unknown', 'No such route. See /openapi.json.');
  if (status === 415)
    return problem(415, 'not_json', 'Send the body as JSON, with Content-Type: application/json.');
  if (status && status < 500)
    return problem(
      status,
      'bad_request',
      'The request is not valid HTTP. Check its path and headers.',
    );
  logger.error({ err: error }, 'A request failed.');
  return problem(
    500,
    'internal',
    'Countersign failed. Try again, and tell its operator if it lasts.',
  );
}

export function headersFor({ status }: ProblemView): Record<string, string> {
  if (status === 401) return { 'www-authenticate': 'Bearer' };
  return status === 429 || status === 503 ? { 'retry-after': '1' } : {};
}

export function sendProblem(reply: FastifyReply, error: unknown): void {
  const problem = problemOf(error);
  // Fastify closes the connection on a refused body, and a client that is still sending sees only that.
  if (reply.hasHeader('connection') && reply.raw.shouldKeepAlive)
    void reply.header('connection', 'keep-alive');
  void reply
    .status(problem.status)
    .headers({ 'content-type': 'application/problem+json', ...headersFor(problem) })
    .send(JSON.stringify(problem));
}

@Catch()
export class ProblemFilter implements ExceptionFilter {
  catch(error: unknown, host: ArgumentsHost): void {
    sendProblem(host.switchToHttp().getResponse<FastifyReply>(), error);
  }
}

/** An unknown field is refused, so that a misspelt restriction is not silently left out. */
export const inputPipe = new ValidationPipe({
  transform: true,
  whitelist: true,
  forbidNonWhitelisted: true,
  exceptionFactory: (errors) => {
    const problems = [...new Set(errors.flatMap((error) => describe(error, '')))];
    const detail = `${problems.slice(0, MAX_PROBLEMS_SHOWN).join('; ')}.`;
    return new Refusal('invalid', 'invalid_input', detail);
  },
});

function describe(error: ValidationError, path: string): string[] {
  const { property, constraints, children = [] } = error;
  if (!constraints) return children.flatMap((child) => describe(child, `${path}${property}.`));
  if (constraints.whitelistValidation)
    return [`${path}${property.slice(0, 100)} is not a field here (see /openapi.json)`];
  if (error.value === undefined) return [`${path}${property} is required`];
  return [path + Object.values(constraints)[0]];
}
