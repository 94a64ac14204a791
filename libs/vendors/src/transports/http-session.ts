import type { EventSourceMessage } from 'eventsource-parser';
import type { Request } from '../protocol/request.js';
import { Session } from '../protocol/session.js';
import { dropped, notMcp, Setback, stopping } from '../protocol/setback.js';
import { deliver, Exchange, type ExchangeListener } from './exchange.js';
import { httpFailure, rebuff } from './http-failures.js';
import type { Route } from './route.js';

const POST_HEADERS = [
  ['content-type', 'application/json'],
  ['accept', 'application/json, text/event-stream'],
].flat();
const RESUME_MS = 200;
const GOODBYE_SECONDS = 2;

/** Streamable HTTP: a POST for each message, in either generation. */
export class HttpSession extends Session {
  readonly transport = 'http';
  private id?: string;
  /** The request of the handshake, which has nobody else to give up on it. */
  private greeting?: Request;

  constructor(private readonly route: Route) {
    super(route.host);
  }

  override get shareable(): boolean {
    return this.id === undefined;
  }

  tell(body: string): Promise<void> {
    const headers = this.identified(POST_HEADERS);
    const seconds = this.host.settings.vendorConnectSeconds;
    return deliver(this.route, { method: 'POST', headers, body }, seconds);
  }

  override async listen(): Promise<void> {
    if (this.stateless || !this.announcesChanges || !this.open) return super.listen();
    const status = await new Promise<number>((resolve, reject) => {
      const exchange = this.stream(undefined, {
        event: ({ data }) => this.receive(data),
        done: (_, { status }) => resolve(status),
        broke: reject,
      }).start();
      this.onEnd = () => exchange.broke(dropped());
    });
    if (status === 405) await this.ended;
  }

  async close(): Promise<void> {
    const wasOpen = this.open;
    this.end();
    this.greeting?.abandon(stopping());
    if (wasOpen && this.id)
      await deliver(
        this.route,
        { method: 'DELETE', headers: this.identified([]) },
        GOODBYE_SECONDS,
      );
  }

  protected send(request: Request): void {
    const { question } = request;
    const { stateless } = this;
    if (request.isHandshake) this.greeting = request;
    const headers = this.identified(POST_HEADERS);
    if (stateless) headers.push('mcp-method', question.method, ...(question.mirror?.() ?? []));
    if (question.traceparent) headers.push('traceparent', question.traceparent);
    const outgoing = { method: 'POST', headers, body: request.text(stateless), request } as const;
    this.follow(
      request,
      new Exchange(this.route, outgoing, {
        event: (event, exchange) => this.takeEvent(request, event, exchange),
        done: (text, exchange) => this.takeReply(request, text, exchange),
        broke: (failure, exchange) => this.resume(request, exchange, failure),
      }),
    );
  }

  protected requestFor(id: unknown, origin?: Request): Request | undefined {
    return origin?.hasId(id) ? origin : undefined;
  }

  private follow(request: Request, exchange: Exchange): void {
    request.onRelease((abandoned) => {
      if (!abandoned) return exchange.hangUpSoon();
      // In the stateless generation, hanging up is what cancels.
      if (!this.stateless && request.mayHaveRun) this.tellCancelled(request);
      exchange.hangUp();
    });
    exchange.start();
  }

  private takeEvent(request: Request, event: EventSourceMessage, exchange: Exchange): void {
    if (!this.version) this.id = exchange.header('mcp-session-id') ?? this.id;
    if (event.event === 'endpoint')
      request.fail(httpFailure({ status: 405, body: '', location: undefined }));
    else if (event.data) this.receive(event.data, request);
  }

  private takeReply(request: Request, body: string, exchange: Exchange): void {
    if (request.settled) return;
    if (!exchange.ok) {
      const reply = { status: exchange.status, body, location: exchange.header('location') };
      const spent = rebuff(request, reply, this.id !== undefined);
      // An error to a probe or a subscription says nothing of the session that calls use.
      if (spent && request.question.method.startsWith('tools/')) this.end();
    } else if (exchange.isStream) this.resume(request, exchange, dropped());
    else {
      if (!this.version) this.id = exchange.header('mcp-session-id');
      this.receive(body, request);
      if (request.settled) return;
      const advice = this.version ? '' : '. Check that the address is that of its MCP endpoint';
      request.fail(notMcp(`it is not a JSON-RPC reply to our request${advice}`));
    }
  }

  /** The 2025 versions can take up a broken stream again. The request itself is not sent again. */
  private resume(request: Request, broken: Exchange, failure: unknown): void {
    const { lastEventId, retryMs = RESUME_MS } = broken;
    const isDrop = failure instanceof Setback && failure.clues.passing;
    if (request.settled || this.stateless || !lastEventId || !isDrop) return request.fail(failure);
    const again = (exchange: Exchange, next: unknown): void =>
      exchange.isStream ? this.resume(request, exchange, next) : request.fail(failure);
    const exchange = this.stream(lastEventId, {
      event: (event, from) => this.takeEvent(request, event, from),
      done: (_, from) => again(from, failure),
      broke: (next, from) => again(from, next),
    });
    Object.assign(exchange, { lastEventId, retryMs });
    const longestMs = this.host.settings.vendorCallSeconds * 1000;
    const delayMs = Math.min(Math.max(retryMs, RESUME_MS), longestMs);
    setTimeout(() => request.settled || this.follow(request, exchange), delayMs).unref();
  }

  private stream(lastEventId: string | undefined, listener: ExchangeListener): Exchange {
    const headers = this.identified(['accept', 'text/event-stream']);
    if (lastEventId) headers.push('last-event-id', lastEventId);
    return new Exchange(this.route, { method: 'GET', headers }, listener);
  }

  private identified(base: readonly string[]): string[] {
    const headers = base.slice();
    if (this.version) headers.push('mcp-protocol-version', this.version);
    if (this.id) headers.push('mcp-session-id', this.id);
    return headers;
  }
}
