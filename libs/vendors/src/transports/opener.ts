import type { Network } from '../network/index.js';
import { discover, initialize } from '../protocol/handshake.js';
import type { Session } from '../protocol/session.js';
import { cluesOf, timedOut, stopping } from '../protocol/setback.js';
import { STATELESS_VERSION } from '../protocol/versions.js';
import { VendorFailure, type Account } from '../types.js';
import { HttpSession } from './http-session.js';
import { Route, type HttpHost } from './route.js';
import { SseSession } from './sse-session.js';
import { refusalOf, type LocalEndpoint } from './stdio-rules.js';
import { StdioSession } from './stdio-session.js';

export interface OpenerHost extends HttpHost {
  network: Network;
  /** Learns another address of the vendor, so that it is hidden too. */
  movedTo(url: URL): void;
}

const MAX_REDIRECTS = 5;

/** Finds out how a vendor speaks, and opens sessions with it. */
export class Opener {
  /** What worked last time, so that each caller's session does not begin with the same probes. */
  private known?: Pick<Session, 'transport' | 'version' | 'stateless'>;
  private readonly attempts = new Set<Attempt>();

  constructor(
    private readonly host: OpenerHost,
    private readonly account: Account,
  ) {}

  async open(): Promise<Session> {
    const { endpoint } = this.account;
    const seconds = this.host.settings.vendorListingSeconds;
    const attempt = new Attempt();
    const timer = setTimeout(() => attempt.stop(timedOut('answer', seconds)), seconds * 1000);
    this.attempts.add(attempt);
    try {
      const opening =
        'url' in endpoint
          ? this.remote(attempt, new URL(endpoint.url))
          : this.local(attempt, endpoint);
      const session = await Promise.race([opening, attempt.stopped]);
      const { transport, version, stateless } = session;
      this.known = { transport, version, stateless };
      return session;
    } catch (error) {
      this.known = undefined;
      await attempt.discard();
      throw error;
    } finally {
      clearTimeout(timer);
      this.attempts.delete(attempt);
    }
  }

  stop(): void {
    for (const attempt of this.attempts) attempt.stop(stopping());
  }

  private async local(attempt: Attempt, endpoint: LocalEndpoint): Promise<Session> {
    const refusal = refusalOf(endpoint, this.host.settings.stdioCommands);
    if (refusal) throw new VendorFailure('address_not_allowed', refusal.message);
    const start = (): Session =>
      attempt.using(() => new StdioSession(this.host, endpoint, this.host.network.results));
    const first = start();
    try {
      return await this.greeted(first);
    } catch (error) {
      if (first.open) throw error;
    }
    // Some servers exit when their first message is not `initialize`.
    const second = start();
    await initialize(second);
    return second;
  }

  private async remote(attempt: Attempt, url: URL, redirects = 0): Promise<Session> {
    this.host.network.assertAllowed(url);
    try {
      return await this.atAddress(attempt, new Route(this.host, url));
    } catch (error) {
      const { location } = cluesOf(error);
      if (!location) throw error;
      return this.remote(attempt, this.redirected(url, location, redirects), redirects + 1);
    }
  }

  private async atAddress(attempt: Attempt, route: Route): Promise<Session> {
    if (this.known?.transport === 'sse') return this.overSse(attempt, route);
    const session = attempt.using(() => new HttpSession(route));
    try {
      return await this.greeted(session);
    } catch (error) {
      if (![400, 404, 405].includes(cluesOf(error).status ?? 0)) throw error;
      return this.overSse(attempt, route).catch((second: VendorFailure) => {
        const saysMore = ['needs_sign_in', 'address_not_allowed'].includes(second.code);
        throw saysMore || cluesOf(second).location ? second : error;
      });
    }
  }

  private async overSse(attempt: Attempt, route: Route): Promise<Session> {
    const session = attempt.using(() => new SseSession(route));
    await session.ready;
    await initialize(session);
    return session;
  }

  private async greeted(session: Session): Promise<Session> {
    const { vendorConnectSeconds, vendorListingSeconds } = this.host.settings;
    const probeSeconds = Math.min(vendorConnectSeconds, vendorListingSeconds / 3);
    const older = this.known?.stateless ? undefined : this.known?.version;
    if (!older && (await discover(session, probeSeconds))) return session;
    try {
      await initialize(session, older);
    } catch (error) {
      // It was too slow for the probe, or has been upgraded since we last asked.
      const asksForStateless = cluesOf(error).body?.includes(STATELESS_VERSION);
      if (!asksForStateless || !(await discover(session, vendorListingSeconds))) throw error;
    }
    return session;
  }

  private redirected(from: URL, location: string, redirects: number): URL {
    const to = URL.parse(location, from.href);
    if (!to || redirects >= MAX_REDIRECTS)
      throw new VendorFailure(
        'vendor_protocol',
        'The vendor redirects without end, or to no valid address. Check the address.',
      );
    if (to.origin === from.origin) to.search ||= from.search;
    else if (this.account.auth.type !== 'none')
      throw new VendorFailure(
        'address_not_allowed',
        'The vendor redirects to another site, and a credential goes only where it was meant to. Connect to the new address instead.',
      );
    this.host.movedTo(to);
    return to;
  }
}

/** One attempt to open a session, which may try several. */
class Attempt {
  readonly stopped: Promise<never>;
  stop!: (failure: VendorFailure) => void;
  private session?: Session;
  private discarded = false;

  constructor() {
    this.stopped = new Promise((_, reject) => (this.stop = reject));
  }

  using<S extends Session>(create: () => S): S {
    if (this.discarded) throw stopping();
    void this.session?.close();
    return (this.session = create());
  }

  async discard(): Promise<void> {
    this.discarded = true;
    await this.session?.close();
  }
}
