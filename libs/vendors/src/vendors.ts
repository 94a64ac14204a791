import { FairQueue, ResultBudget } from '#admission';
import { Refusal } from '#policy';
import { CallFlight } from './calls/flight.js';
import { check } from './check.js';
import { Link } from './link.js';
import { fetchListing, list } from './listing/listing.js';
import { Network } from './network/index.js';
import { SignIns } from './sign-in/index.js';
import { refusalOf } from './transports/stdio-rules.js';
import type {
  Account,
  AddressCheck,
  Auth,
  Endpoint,
  Flight,
  Listing,
  OutboundCall,
  SignInRequest,
  UnreadListing,
  VendorPort,
  VendorSettings,
} from './types.js';

const TRIM_EVERY_MS = 60_000;
/** Fewer than the vault has connections for its locks, which people's sign-ins need too. */
const TOKEN_LOCKS = 12;

export class Vendors implements VendorPort {
  private readonly network: Network;
  private readonly signIns: SignIns;
  private readonly links = new Map<string, Link>();
  /** Disconnected, with calls still in flight. */
  private readonly leaving = new Set<Link>();
  private readonly tokenLocks = new FairQueue(TOKEN_LOCKS);
  private readonly trimming: NodeJS.Timeout;
  private closed?: Promise<void>;

  constructor(
    private readonly settings: VendorSettings,
    readonly results = new ResultBudget(Infinity),
  ) {
    this.network = new Network(settings, undefined, results);
    this.signIns = new SignIns(this.network, settings);
    this.trimming = setInterval(() => {
      for (const link of this.links.values()) link.sessions.trim();
    }, TRIM_EVERY_MS).unref();
  }

  async admit(endpoint: Endpoint, auth: Auth): Promise<void> {
    if ('url' in endpoint) {
      this.signIns.admit(auth);
      return this.network.admit(endpoint.url);
    }
    const refusal = refusalOf(endpoint, this.settings.stdioCommands);
    if (refusal) throw refusal;
    if (auth.type !== 'none')
      throw new Refusal(
        'invalid',
        'invalid_auth',
        'A local server has no sign-in. Give it its credentials in `env`.',
      );
  }

  async check(endpoint: Endpoint, auth: Auth): Promise<AddressCheck> {
    try {
      await this.admit(endpoint, auth);
    } catch (error) {
      if (error instanceof Refusal) return { reachable: false, problem: error.message };
      throw error;
    }
    const { network, signIns, settings } = this;
    return check(endpoint, auth, { network, signIns, settings });
  }

  list(account: Account): Promise<Listing> {
    return list(this.linkTo(account));
  }

  fetchListing(account: Account): Promise<UnreadListing> {
    return fetchListing(this.linkTo(account));
  }

  forward(account: Account, call: OutboundCall): Flight {
    return new CallFlight(this.linkTo(account), call);
  }

  watch(account: Account, onChange: () => void): void {
    if (!this.closed) this.linkTo(account).watch(onChange);
  }

  disconnect(accountId: string): void {
    const link = this.links.get(accountId);
    if (!link) return;
    this.links.delete(accountId);
    this.leaving.add(link);
    link.closeWhenIdle();
    void link.closed.then(() => this.leaving.delete(link));
  }

  beginSignIn(account: Account, request: SignInRequest): Promise<string> {
    return this.signIns.begin(this.takingTurns(account), request);
  }

  finishSignIn(account: Account, callback: URLSearchParams): Promise<void> {
    return this.signIns.finish(this.takingTurns(account), callback);
  }

  revoke(account: Account): Promise<void> {
    return this.signIns.revoke(this.takingTurns(account));
  }

  /** Cancels what is still in flight, ends every session and stops every local server. */
  close(): Promise<void> {
    clearInterval(this.trimming);
    const links = [...this.links.values(), ...this.leaving];
    this.closed ??= Promise.all(links.map((link) => link.close()))
      .then(() => this.signIns.settle())
      .then(() => this.network.close());
    return this.closed;
  }

  /** A lock is held while the vendor is asked for tokens, so a slow one must not get them all. */
  private takingTurns(account: Account): Account {
    const { endpoint, tokens } = account;
    const vendor = 'url' in endpoint ? new URL(endpoint.url).origin : endpoint.command;
    return {
      ...account,
      tokens: {
        read: () => tokens.read(),
        update: (change) => this.tokenLocks.run(vendor, () => tokens.update(change)),
      },
    };
  }

  private linkTo(account: Account): Link {
    let link = this.links.get(account.id);
    if (link) return link;
    const signer = this.signIns.signerFor(this.takingTurns(account));
    link = new Link(account, signer, this.network, this.settings);
    this.links.set(account.id, link);
    if (this.closed) void link.sessions.close();
    return link;
  }
}
