import type { ServerResponse } from 'node:http';
import {
  INTERNAL_ERROR,
  INVALID_PARAMS,
  INVALID_REQUEST,
  PARSE_ERROR,
} from '@modelcontextprotocol/server';
import { headersFor, problemOf } from '#api';
import type { Progress } from '#vendors';
import { TASKS_EXTENSION } from './message.js';

const ERROR_CODES: Record<string, number> = {
  invalid_json: PARSE_ERROR,
  overloaded: INTERNAL_ERROR,
  header_mismatch: -32020,
  tasks_not_declared: -32021,
};
const TASKS_REQUIRED = { requiredCapabilities: { extensions: { [TASKS_EXTENSION]: {} } } };

export const EVENT_STREAM = {
  'content-type': 'text/event-stream',
  'cache-control': 'no-cache, no-transform',
  'x-accel-buffering': 'no',
};

/** The answer to one request: plain JSON, or a stream of events once there is progress to tell. */
export class Reply {
  idJson = 'null';

  constructor(readonly response: ServerResponse) {}

  progress(tokenJson: string, { progress, total, message }: Progress): void {
    const { response } = this;
    // A reader that has fallen behind loses nothing by missing an update.
    if (response.writableEnded || response.writableNeedDrain) return;
    if (!response.headersSent) response.writeHead(200, EVENT_STREAM);
    const params = `{"progressToken":${tokenJson},${JSON.stringify({ progress, total, message }).slice(1)}`;
    response.write(event(`{"jsonrpc":"2.0","method":"notifications/progress","params":${params}}`));
  }

  result(resultJson: string): void {
    this.end(200, `{"jsonrpc":"2.0","id":${this.idJson},"result":${resultJson}}`);
  }

  /** For a result that is kept as bytes, and goes out without being copied. */
  readyResult(result: Buffer): void {
    const head = `{"jsonrpc":"2.0","id":${this.idJson},"result":`;
    const length = Buffer.byteLength(head) + result.length + 1;
    this.response.writeHead(200, { 'content-type': 'application/json', 'content-length': length });
    this.response.cork();
    this.response.write(head);
    this.response.write(result);
    this.response.end('}');
  }

  /** What is wrong with a request's parameters is JSON-RPC's business, and the rest is HTTP's. */
  error(error: unknown, resourceMetadataUrl: string): void {
    const problem = problemOf(error);
    const isAboutParams = [404, 409, 422].includes(problem.status);
    const code = isAboutParams
      ? INVALID_PARAMS
      : problem.status >= 500
        ? INTERNAL_ERROR
        : (ERROR_CODES[problem.code] ?? INVALID_REQUEST);
    const headers = headersFor(problem);
    if (problem.status === 401)
      headers['www-authenticate'] = `Bearer resource_metadata="${resourceMetadataUrl}"`;
    const described = JSON.stringify({
      code,
      message: problem.detail,
      data: { code: problem.code, ...(problem.code === 'tasks_not_declared' && TASKS_REQUIRED) },
    });
    if (!this.response.headersSent) this.response.setHeaders(new Map(Object.entries(headers)));
    this.end(
      isAboutParams ? 200 : problem.status,
      `{"jsonrpc":"2.0","id":${this.idJson},"error":${described}}`,
    );
  }

  private end(status: number, message: string): void {
    const { response } = this;
    if (response.headersSent) response.end(event(message));
    else {
      const length = Buffer.byteLength(message);
      response.writeHead(status, { 'content-type': 'application/json', 'content-length': length });
      response.end(message);
    }
  }
}

export function event(message: string): string {
  return `event: message\ndata: ${message}\n\n`;
}
