import type { Dispatcher } from 'undici';
import { RELEASE } from '#runtime';
import type { Network } from '../network/index.js';
import type { SessionHost } from '../protocol/session.js';
import type { Signature, Signer } from '../signer.js';

export interface HttpHost extends SessionHost {
  dispatcher: Dispatcher;
  network: Network;
  signer: Signer;
  /** Learns the secrets that are about to be sent, so that an echo of them can be hidden. */
  signing(signature: Signature): void;
}

interface Signed {
  signature: Signature;
  path: string;
  headers: string[];
}

/** An address with its signed path and headers, which are built once for each credential. */
export class Route {
  readonly origin: string;
  private last?: Signed;

  constructor(
    readonly host: HttpHost,
    readonly url: URL,
  ) {
    this.origin = url.origin;
  }

  signed(signature: Signature): Signed {
    if (this.last?.signature === signature) return this.last;
    this.host.signing(signature);
    const headers = Object.entries(signature.headers).flat();
    if (!Object.keys(signature.headers).some((name) => name.toLowerCase() === 'user-agent'))
      headers.push('user-agent', `countersign/${RELEASE}`);
    const url = new URL(this.url);
    if (signature.query) url.searchParams.set(...signature.query);
    return (this.last = { signature, path: url.pathname + url.search, headers });
  }
}
