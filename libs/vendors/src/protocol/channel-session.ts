import type { Request } from './request.js';
import { Session } from './session.js';

/** A session whose answers all arrive on one channel, and which ends with that channel. */
export abstract class ChannelSession extends Session {
  private readonly waiting = new Map<number, Request>();

  protected abstract write(request: Request): void;

  protected send(request: Request): void {
    this.waiting.set(request.id, request);
    request.onRelease((abandoned) => {
      this.waiting.delete(request.id);
      if (abandoned && request.mayHaveRun && this.open) this.tellCancelled(request);
    });
    this.write(request);
  }

  protected requestFor(id: unknown): Request | undefined {
    return typeof id === 'number' || typeof id === 'string'
      ? this.waiting.get(Number(id))
      : undefined;
  }

  protected lose(failure: unknown): void {
    this.end();
    for (const request of this.waiting.values()) request.fail(failure);
  }
}
