import type { EventSourceMessage } from 'eventsource-parser';
import { ChannelSession } from '../protocol/channel-session.js';
import type { Request } from '../protocol/request.js';
import { dropped, notMcp, stopping } from '../protocol/setback.js';
import { VendorFailure } from '../types.js';
import { deliver, Exchange } from './exchange.js';
import { httpFailure, rebuff } from './http-failures.js';
import { Route } from './route.js';

const POST_HEADERS = ['content-type', 'application/json'];

/** The transport of 2024-11-05: one stream for all answers, which first says where to POST. */
export class SseSession extends ChannelSession {
  readonly transport = 'sse';
  /** Settles once the stream has named its endpoint. */
  readonly ready: Promise<void>;
  private readonly stream: Exchange;
  private readonly posts = new Set<Exchange>();
  private endpoint: Route;

  constructor(private readonly route: Route) {
    super(route.host);
    this.endpoint = route;
    let opened!: () => void;
    let refused!: (failure: unknown) => void;
    this.ready = new Promise((resolve, reject) => ([opened, refused] = [resolve, reject]));
    const broke = (failure: unknown): void => {
      refused(failure);
      this.lose(failure);
      for (const post of this.posts) post.hangUp();
    };
    this.stream = new Exchange(
      route,
      { method: 'GET', headers: ['accept', 'text/event-stream'] },
      {
        event: (event) => this.takeEvent(event, opened),
        done: (body, exchange) => broke(whyEnded(body, exchange)),
        broke,
      },
    ).start();
  }

  tell(body: string): Promise<void> {
    const outgoing = { method: 'POST', headers: POST_HEADERS, body } as const;
    return deliver(this.endpoint, outgoing, this.host.settings.vendorConnectSeconds);
  }

  close(): Promise<void> {
    this.stream.broke(stopping());
    return Promise.resolve();
  }

  protected write(request: Request): void {
    const body = request.text(false);
    const post = new Exchange(
      this.endpoint,
      { method: 'POST', headers: POST_HEADERS, body, request },
      {
        done: (text, { ok, status }) => {
          if (ok) this.receive(text, request);
          else if (rebuff(request, { status, body: text, location: undefined }, true)) this.end();
        },
        broke: (failure) => request.fail(failure),
      },
    );
    const { release } = request;
    request.onRelease((abandoned) => {
      release?.(abandoned);
      this.posts.delete(post);
      if (request.mayHaveRun) post.hangUpSoon();
      else post.hangUp();
    });
    this.posts.add(post);
    post.start();
  }

  private takeEvent({ event, data }: EventSourceMessage, opened: () => void): void {
    if (event !== 'endpoint') return this.receive(data);
    const url = URL.parse(data, this.route.url.href);
    if (url?.origin !== this.route.origin) {
      const message = 'The vendor asked for messages to be sent to another site, which is refused.';
      return this.stream.broke(new VendorFailure('address_not_allowed', message));
    }
    this.endpoint = new Route(this.route.host, url);
    opened();
  }
}

function whyEnded(body: string, exchange: Exchange): VendorFailure {
  const { ok, isStream, status } = exchange;
  if (!ok) return httpFailure({ status, body, location: exchange.header('location') });
  return isStream ? dropped() : notMcp('it is not a stream of events');
}
