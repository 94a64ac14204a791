import { lookup } from 'node:dns/promises';
import { callbackify } from 'node:util';
import { Agent, type buildConnector, type Dispatcher } from 'undici';
import { ResultBudget } from '#admission';
import { Refusal } from '#policy';
import type { VendorSettings } from '../types.js';
import { Dialler, type Resolver } from './dialler.js';
import { asFailure, notAllowed } from './failures.js';
import { guardedFetch } from './fetch.js';
import { Guard } from './guard.js';

export { asFailure };

/** Every way out of Countersign, behind the address guard. */
export class Network {
  /** Judges each new socket, so a request on an open one costs nothing. It follows no redirect. */
  readonly dispatcher: Dispatcher;
  /** For small exchanges: it resolves once the whole reply is read. */
  readonly fetch: typeof fetch;
  private readonly guard: Guard;
  private readonly dialler: Dialler;

  constructor(
    private readonly settings: VendorSettings,
    resolver: Resolver = (name) => lookup(name, { all: true }),
    readonly results = new ResultBudget(Infinity),
  ) {
    this.guard = new Guard(settings.allowHosts);
    this.dialler = new Dialler(settings, this.guard, resolver);
    this.dispatcher = new Agent({
      headersTimeout: 0,
      bodyTimeout: 0,
      connect: callbackify((target: buildConnector.Options) =>
        this.dialler.dial(target).catch((error: unknown) => {
          throw asFailure(error);
        }),
      ) as unknown as buildConnector.connector,
    });
    this.fetch = guardedFetch(this.dispatcher, (url) => this.assertAllowed(url), {
      timeoutSeconds: settings.vendorListingSeconds,
      maxBytes: settings.maxResultBytes,
    });
  }

  /** Refuses an address that we would never dial. It sends nothing to the address. */
  async admit(text: string): Promise<void> {
    const url = URL.parse(text);
    if (!url?.hostname) throw refusal('Give a whole address, such as https://mcp.example.com/mcp.');
    if (url.username || url.password)
      throw refusal(
        'Take the username and password out of the address, and give them as "basic" auth.',
      );
    if (url.origin === this.settings.sampleOrigin) return;
    try {
      this.assertAllowed(url);
      await this.dialler.vet(url.protocol, url.hostname);
    } catch {
      throw refusal(notAllowed().message);
    }
  }

  /** Judges what is written. What a name resolves to is judged when it is dialled. */
  assertAllowed(url: URL): void {
    const isSample = url.origin === this.settings.sampleOrigin;
    if (
      url.username ||
      url.password ||
      !(isSample || this.guard.mayAllow(url.protocol, url.hostname))
    )
      throw notAllowed();
  }

  /** Ends requests in flight too. */
  async close(): Promise<void> {
    await Promise.all([this.dispatcher.destroy(), this.dialler.close()]);
  }
}

function refusal(message: string): Refusal {
  return new Refusal('invalid', 'address_not_allowed', message);
}
