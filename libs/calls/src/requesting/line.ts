import type { ServerResponse } from 'node:http';
import { tracer } from '#traces';
import type { Progress } from '#vendors';

export type HangUp = 'left' | 'cancelled';

/** The agent's end of one request. Far cheaper than an AbortController, which matters per call. */
export class Line {
  hungUp?: HangUp;
  /** Set only while traces are exported. */
  traceparent?: string;
  private listener?: (how: HangUp) => void;

  constructor(readonly onProgress?: (progress: Progress) => void) {}

  /** A line that hangs up when the connection closes before the response is complete. */
  static over(
    response: ServerResponse,
    onProgress?: Line['onProgress'],
    traceparent?: unknown,
  ): Line {
    const line = new Line(onProgress);
    if (tracer) line.traceparent = tracer.incoming(traceparent, response.req.headers.traceparent);
    if (response.destroyed) line.hangUp('left');
    response.on('close', () => {
      if (!response.writableEnded) line.hangUp('left');
    });
    return line;
  }

  /** Tells whoever is working on the request now, in place of whoever was. */
  onHangUp(listener: Line['listener']): void {
    this.listener = listener;
  }

  hangUp(how: HangUp): void {
    this.hungUp ??= how;
    this.listener?.(how);
  }
}
