import type { Bound, Tally } from './overloaded.js';

export interface ShareLimits {
  /** Starts a sentence. */
  holder: string;
  bound: Bound;
  requests: number;
  bytes: number;
}

/** What a node, a workspace or one sender has in flight. Each counts towards its parent too. */
export class Share {
  requests = 0;
  streams = 0;
  bytes = 0;
  /** Of replies that are waiting for their reader. */
  unreadBytes = 0;
  readonly children = new Map<string, Share>();

  constructor(
    private readonly limits: ShareLimits,
    private readonly tally: Tally,
    private readonly parent?: Share,
  ) {}

  /** It is kept for good, so `id` must name something that exists. */
  child(id: string, limits: ShareLimits): Share {
    let child = this.children.get(id);
    if (!child) this.children.set(id, (child = new Share(limits, this.tally, this)));
    return child;
  }

  takePlace(kind: 'requests' | 'streams'): void {
    const { holder, bound, requests } = this.limits;
    if (this[kind] >= requests)
      throw this.refuse(bound, `${holder} has ${requests} ${kind} open, which is the limit`);
    this.parent?.takePlace(kind);
    this[kind]++;
  }

  leavePlace(kind: 'requests' | 'streams'): void {
    this[kind]--;
    this.parent?.leavePlace(kind);
  }

  /** A request that is alone always fits, so that no body under the size limit is refused for good. */
  takeBytes(more: number, heldAlready: number): void {
    const { holder, bytes } = this.limits;
    if (this.bytes > heldAlready && this.bytes + more > bytes)
      throw this.refuse(
        'request_bytes',
        `${holder} may have ${bytes} bytes of requests in flight, and this one does not fit`,
      );
    this.parent?.takeBytes(more, heldAlready);
    this.bytes += more;
  }

  leaveBytes(bytes: number): void {
    this.bytes -= bytes;
    this.parent?.leaveBytes(bytes);
  }

  private refuse(bound: Bound, what: string): Error {
    return this.tally.refuse(bound, this.parent ? 'too_many' : 'unavailable', what);
  }
}
