import type { ServerResponse } from 'node:http';
import { LARGE_RESULT_BYTES, type ResultBudget } from './result-budget.js';
import type { Share } from './share.js';

/** Bodies up to this size are bounded by their number, so that large ones cannot shut them out. */
const SMALL_BYTES = 8 * 1024;
/** A large reply is dropped once its reader has taken none of it for this long. */
export const UNREAD_MS = 10_000;

/** One request's place on this node, and the memory that its body takes. */
export class Ticket {
  bytes = 0;
  private unreadBytes = 0;
  private hasLeft = false;

  constructor(
    private readonly share: Share,
    private readonly kind: 'requests' | 'streams',
    private readonly results: ResultBudget,
  ) {
    share.takePlace(kind);
  }

  /** Says that the body takes at least this much. Throws if there is no room for it. */
  weigh(bytes: number): void {
    if (bytes <= SMALL_BYTES || bytes <= this.bytes || this.hasLeft) return;
    this.share.takeBytes(bytes - this.bytes, this.bytes);
    this.bytes = bytes;
  }

  /** Says that a reply of this size is waiting for its reader. */
  replies(response: ServerResponse, bytes: number): void {
    if (this.holdsUnread(bytes)) response.setTimeout(UNREAD_MS, () => response.destroy());
  }

  /** Returns whether the reply is counted from now on, so that its reader must be timed. */
  holdsUnread(bytes: number): boolean {
    if (bytes <= LARGE_RESULT_BYTES || this.unreadBytes > 0 || this.hasLeft) return false;
    this.unreadBytes = bytes;
    this.share.unreadBytes += bytes;
    this.results.hold(bytes);
    return true;
  }

  /** Call it once, when the work is done. A stream or a large reply keeps the place until it ends. */
  finish(response: ServerResponse): void {
    const unread = response.writableEnded ? response.writableLength : undefined;
    if (unread !== undefined && unread <= LARGE_RESULT_BYTES) this.leave();
    else this.linger(response, unread);
  }

  private linger(response: ServerResponse, unread = 0): void {
    this.replies(response, unread);
    whenClosed(response, () => this.leave());
  }

  /** Call it once, in place of `finish`, where there is no HTTP response. */
  leave(): void {
    this.hasLeft = true;
    this.share.leavePlace(this.kind);
    this.share.unreadBytes -= this.unreadBytes;
    this.results.release(this.unreadBytes);
    if (this.bytes > 0) this.share.leaveBytes(this.bytes);
  }
}

/** Calls `listener` once. A pipelined response that is still in line never hears of the close. */
export function whenClosed(response: ServerResponse, listener: () => void): void {
  const { socket } = response.req;
  if (response.destroyed || socket.destroyed) return listener();
  let isOpen = true;
  const closed = (): void => {
    socket.off('close', closed);
    if (isOpen) listener();
    isOpen = false;
  };
  response.once('close', closed);
  if (!response.socket) socket.setMaxListeners(0).once('close', closed);
}
