import type { IncomingHttpHeaders } from 'node:http';
import type { Socket } from 'node:net';
import { CloseCode } from 'graphql-ws';
import type { WebSocket } from 'ws';
import { LARGE_RESULT_BYTES, UNREAD_MS, type Ticket } from '#admission';

/** Clients connect again after this code. */
export const TRY_AGAIN_LATER = 1013;
const MAX_REASON_BYTES = 123;

/** One WebSocket, and what it takes of its sender's share of the node. */
export class Peer {
  /** Unset until it has signed in, for which it has only seconds. */
  private enter?: () => Ticket;
  private unsent = 0;

  constructor(
    readonly socket: WebSocket,
    private readonly stream: Socket,
    readonly headers: IncomingHttpHeaders,
  ) {
    stream.on('timeout', () => socket.terminate());
  }

  private get isOpen(): boolean {
    return this.socket.readyState === this.socket.OPEN;
  }

  /** Takes a place for as long as the socket lasts. Returns whether it is still open. */
  admit(enter: () => Ticket): boolean {
    this.enter = enter;
    const ticket = this.take();
    this.socket.once('close', () => ticket?.leave());
    return this.isOpen;
  }

  /** A message keeps a place until its work is over, which for a subscription is when it ends. */
  onMessage(receive: (text: string) => Promise<void>): void {
    this.socket.on('message', (data: Buffer) => {
      const ticket = this.take(data.length);
      if (!this.isOpen) return ticket?.leave();
      void receive(data.toString())
        .catch(() => this.socket.close(CloseCode.BadRequest))
        .finally(() => ticket?.leave());
    });
  }

  /** While anything waits for the peer to read it, nothing more is read from the peer. */
  async send(text: string): Promise<void> {
    const { socket, stream } = this;
    const sent = new Promise((resolve) => socket.send(text, resolve));
    if (!this.isOpen || socket.bufferedAmount === 0) return;
    this.unsent++;
    socket.pause();
    stream.setTimeout(UNREAD_MS);
    const ticket = text.length > LARGE_RESULT_BYTES ? this.take() : undefined;
    ticket?.holdsUnread(text.length);
    await sent;
    ticket?.leave();
    if (--this.unsent > 0) return;
    stream.setTimeout(0);
    socket.resume();
  }

  /** Closes the socket if there is no room. */
  private take(bytes = 0): Ticket | undefined {
    let ticket: Ticket | undefined;
    try {
      if (this.isOpen) ticket = this.enter?.();
      ticket?.weigh(bytes);
    } catch (error) {
      this.socket.close(TRY_AGAIN_LATER, (error as Error).message.slice(0, MAX_REASON_BYTES));
    }
    return ticket;
  }
}
