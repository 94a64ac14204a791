import { Roster, type Place } from '#runtime';
import type { Dispatcher } from 'undici';
import { Hider } from './hiding/hider.js';
import { addressNeedles, credentialNeedles, endpointNeedles } from './hiding/needles.js';
import type { Network } from './network/index.js';
import { stopping } from './protocol/setback.js';
import { Sessions } from './sessions.js';
import type { Signature, Signer } from './signer.js';
import { Opener, type OpenerHost } from './transports/opener.js';
import { VendorFailure, type Account, type VendorSettings } from './types.js';
import { Watcher } from './watcher.js';

export interface Stoppable {
  stop(failure: VendorFailure): void;
}

const MAX_MESSAGE_LENGTH = 2000;
/** How many of the latest secrets and redirect targets are remembered, to be hidden. */
const REMEMBERED = 16;

/** All that this process holds for one account: its sessions, its watch and what to hide. */
export class Link implements OpenerHost {
  readonly dispatcher: Dispatcher;
  readonly sessions: Sessions;
  readonly closed: Promise<void>;
  hider: Hider;
  private readonly errands = new Roster<Stoppable>();
  private secrets: string[] = [];
  private addresses: string[] = [];
  private watcher?: Watcher;
  private onIdle?: () => void;
  private startClosing!: () => void;

  constructor(
    private readonly account: Account,
    readonly signer: Signer,
    readonly network: Network,
    readonly settings: VendorSettings,
  ) {
    this.dispatcher = network.dispatcher;
    this.sessions = new Sessions(new Opener(this, account), 'command' in account.endpoint);
    this.hider = this.newHider();
    this.closed = new Promise<void>((resolve) => (this.startClosing = resolve)).then(() =>
      this.sessions.close(),
    );
  }

  signing({ secrets }: Signature): void {
    if (secrets.every((secret) => this.secrets.includes(secret))) return;
    const kept = Math.max(REMEMBERED, secrets.length);
    this.secrets = [...new Set([...secrets, ...this.secrets])].slice(0, kept);
    this.hider = this.newHider();
  }

  movedTo({ href }: URL): void {
    if (this.addresses.includes(href)) return;
    this.addresses = [href, ...this.addresses].slice(0, REMEMBERED);
    this.hider = this.newHider();
  }

  toolsChanged(): void {
    this.watcher?.report();
  }

  watch(onChange: () => void): void {
    this.watcher ??= new Watcher(this.sessions, onChange);
    this.watcher.onChange = onChange;
  }

  begin(errand: Stoppable): Place {
    return this.errands.add(errand);
  }

  finish(place: Place): void {
    this.errands.remove(place);
    if (this.errands.size === 0) this.onIdle?.();
  }

  /** A failure that anyone may read. An error of our own is not passed on, since it may hold anything. */
  readable(error: unknown): VendorFailure {
    if (!(error instanceof VendorFailure))
      return new VendorFailure('vendor_error', 'Countersign could not complete the request.');
    const message = this.hider.text(error.message);
    const cut = message.length > MAX_MESSAGE_LENGTH;
    const shown = cut ? `${message.slice(0, MAX_MESSAGE_LENGTH)}…` : message;
    return new VendorFailure(error.code, shown.toWellFormed());
  }

  closeWhenIdle(): void {
    this.watcher?.stop();
    this.onIdle = this.startClosing;
    if (this.errands.size === 0) this.startClosing();
  }

  close(): Promise<void> {
    for (const errand of this.errands.items) errand.stop(stopping());
    this.closeWhenIdle();
    return this.closed;
  }

  private newHider(): Hider {
    return new Hider([
      ...endpointNeedles(this.account.endpoint),
      ...this.addresses.flatMap((href) => addressNeedles(new URL(href))),
      ...[...this.secrets, ...(this.account.earlierSecrets ?? [])].flatMap(credentialNeedles),
    ]);
  }
}
