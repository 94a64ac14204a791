import type { EventSourceMessage } from 'eventsource-parser';
import type { Dispatcher } from 'undici';
import type { Intake } from '#admission';
import { asFailure } from '../network/index.js';
import type { Request } from '../protocol/request.js';
import { dropped, stopping } from '../protocol/setback.js';
import type { Signature } from '../signer.js';
import { VendorFailure } from '../types.js';
import { decompressed, EventBody, WholeBody, type Body, type BodyListener } from './body.js';
import type { Route } from './route.js';

export interface Outgoing {
  method: 'GET' | 'POST' | 'DELETE';
  headers: readonly string[];
  body?: string;
  /** The request in `body`, which is told whether it may have run. */
  request?: Request;
}

export interface ExchangeListener {
  event?(event: EventSourceMessage, exchange: Exchange): void;
  done(text: string, exchange: Exchange): void;
  broke(failure: unknown, exchange: Exchange): void;
}

/** How long a vendor has to end its stream after the answer, so that the socket can be reused. */
const LINGER_MS = 1000;

/**
 * One signed HTTP request and its reply, straight on the dispatcher. It follows no redirect, and
 * sends again only after a refused credential has been renewed.
 */
export class Exchange implements Dispatcher.DispatchHandler, BodyListener {
  status = 0;
  isStream = false;
  lastEventId?: string;
  retryMs?: number;
  private headers?: Record<string, string | string[] | undefined>;
  private controller?: Dispatcher.DispatchController;
  private signature?: Signature;
  private body?: Body;
  private intake?: Intake;
  private linger?: NodeJS.Timeout;
  private renewed = false;
  private over = false;

  constructor(
    private readonly route: Route,
    private readonly outgoing: Outgoing,
    private readonly listener: ExchangeListener,
  ) {}

  get ok(): boolean {
    return this.status >= 200 && this.status < 300;
  }

  header(name: string): string | undefined {
    const value = this.headers?.[name];
    return Array.isArray(value) ? value.join(', ') : value;
  }

  start(): this {
    try {
      const signature = this.route.host.signer.sign();
      if ('then' in signature)
        signature.then((ready) => this.dispatch(ready)).catch((error) => this.broke(error));
      else this.dispatch(signature);
    } catch (error) {
      this.broke(error);
    }
    return this;
  }

  /** Closes the connection, and tells the listener nothing more. */
  hangUp(): void {
    if (this.over) return;
    this.finish();
    this.body?.destroy?.();
    this.controller?.abort(stopping());
  }

  hangUpSoon(): void {
    if (!this.over) this.linger ??= setTimeout(() => this.hangUp(), LINGER_MS).unref();
  }

  onRequestStart(controller: Dispatcher.DispatchController): void {
    this.controller = controller;
    if (this.over || this.outgoing.request?.depart() === false) controller.abort(stopping());
  }

  onResponseStart(_: unknown, status: number, headers: Exchange['headers']): void {
    if (status < 200) return;
    this.status = status;
    this.headers = headers;
    this.isStream = /^text\/event-stream/i.test(this.header('content-type') ?? '') && this.ok;
    const { maxResultBytes } = this.route.host.settings;
    const body = new (this.isStream ? EventBody : WholeBody)(this, maxResultBytes);
    const encoding = this.header('content-encoding');
    this.body = encoding ? decompressed(body, encoding, this) : body;
  }

  onResponseData(_: unknown, chunk: Buffer): void {
    if (!this.over) this.body?.write(chunk);
  }

  onResponseEnd(): void {
    this.controller = undefined;
    if (!this.over) this.body?.end();
  }

  onResponseError(_: unknown, error: Error): void {
    if (!this.over) this.broke(this.controller ? dropped() : asFailure(error));
  }

  event(event: EventSourceMessage): void {
    this.closeIntake();
    if (event.id) this.lastEventId = event.id;
    if (!this.over) this.listener.event?.(event, this);
  }

  grew(bytes: number): void {
    if (this.over) return;
    const { results } = this.route.host.network;
    results.grow((this.intake ??= results.open(this.route.origin, this)), bytes);
  }

  pause(): void {
    this.controller?.pause();
    this.body?.pause?.();
  }

  resume(): void {
    this.body?.resume?.();
    this.controller?.resume();
  }

  retry(delayMs: number): void {
    this.retryMs = delayMs;
  }

  done(text: string): void {
    if (this.over) return;
    if (this.status === 401 || this.status === 403) {
      this.renew().catch((error) => this.broke(error));
      return;
    }
    this.finish();
    this.listener.done(text, this);
  }

  broke(failure: unknown): void {
    if (this.over) return;
    this.hangUp();
    this.listener.broke(failure, this);
  }

  private dispatch(signature: Signature): void {
    if (this.over) return;
    this.signature = signature;
    const { route, outgoing } = this;
    const { path, headers } = route.signed(signature);
    route.host.dispatcher.dispatch(
      {
        origin: route.origin,
        path,
        method: outgoing.method,
        headers: headers.concat(outgoing.headers),
        body: outgoing.body,
        // Progress extends our limits, so the dispatcher's own would only cut in too early.
        headersTimeout: 0,
        bodyTimeout: 0,
      },
      this,
    );
  }

  private async renew(): Promise<void> {
    if (this.outgoing.request) this.outgoing.request.mayHaveRun = false;
    const { signature, status, renewed } = this;
    // A 403 after a renewal is another matter, which the signer has to hear of too.
    if (signature && (!renewed || status === 403))
      await this.route.host.signer.recover(signature, status, this.header('www-authenticate'));
    if (renewed)
      throw new VendorFailure(
        'needs_sign_in',
        'The vendor refused a renewed sign-in too. Sign in to this connection again.',
      );
    this.renewed = true;
    this.status = 0;
    this.start();
  }

  private finish(): void {
    this.over = true;
    clearTimeout(this.linger);
    this.closeIntake();
  }

  private closeIntake(): void {
    if (this.intake) this.route.host.network.results.close(this.intake);
    this.intake = undefined;
  }
}

/** Sends what needs no answer, and gives up on it after `seconds`. Never rejects. */
export function deliver(route: Route, outgoing: Outgoing, seconds: number): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      clearTimeout(timer);
      exchange.hangUp();
      resolve();
    };
    const exchange = new Exchange(route, outgoing, { done, broke: done });
    const timer = setTimeout(done, seconds * 1000);
    exchange.start();
  });
}
