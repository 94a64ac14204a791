import { setTimeout as sleep } from 'node:timers/promises';
import {
  ROOT_CONTEXT,
  SpanKind,
  SpanStatusCode,
  trace,
  type Attributes,
  type Context,
  type Span,
  type SpanOptions,
} from '@opentelemetry/api';
import { parseTraceParent } from '@opentelemetry/core';
import type { BasicTracerProvider } from '@opentelemetry/sdk-trace-base';
import { Refusal, type Call } from '#policy';
import { RELEASE } from '#runtime';

const METHOD = 'tools/call';
/** What is left of an orchestrator's 30 seconds after a full drain. */
const FLUSH_MS = 3000;

/** One request of an agent. Its `traceparent` is the agent's at first, and then our own span's. */
interface Carrier {
  traceparent?: string;
}

type Outcome = { code?: string; isError?: boolean };

/** A call on its way to a vendor. */
export interface Sending {
  traceparent: string;
  until<T extends Outcome>(outcome: Promise<T>): Promise<T>;
}

/**
 * Spans are made from ids, codes and the names of granted tools, never from a message or from text
 * that an agent or a vendor sent. `tracestate` and `baggage` are such text, and no reviewer sees
 * them, so they go no further.
 */
export class Tracer {
  private readonly spans;

  constructor(private readonly provider: BasicTracerProvider) {
    this.spans = provider.getTracer('countersign', RELEASE);
  }

  /** `_meta` names this very call's span, and the header only that of the HTTP request. */
  incoming(inMeta: unknown, inHeader: unknown): string | undefined {
    return [inMeta, inHeader].find(
      (given): given is string => typeof given === 'string' && parseTraceParent(given) !== null,
    );
  }

  /** Spans an agent's request, until it is answered. */
  async request<T extends { call: Call }>(
    workspace: string,
    carrier: Carrier,
    work: () => Promise<T>,
  ): Promise<T> {
    const attributes = { 'mcp.method.name': METHOD, 'countersign.workspace.id': workspace };
    const span = this.start(METHOD, carrier.traceparent, { kind: SpanKind.SERVER, attributes });
    carrier.traceparent = traceparentOf(span);
    try {
      const answer = await work();
      const { request, status, reason } = answer.call;
      span.updateName(`${METHOD} ${request.tool}`).setAttributes({
        ...attributesOf(workspace, answer.call),
        'countersign.call.status': status,
        'countersign.call.reason': reason,
      });
      if (status === 'failed' || status === 'outcome_unknown') fail(span, reason);
      return answer;
    } catch (error) {
      fail(span, error instanceof Refusal ? error.code : 'internal');
      throw error;
    } finally {
      span.end();
    }
  }

  /**
   * Spans a call to a vendor. An approved call has no request in hand: its trace comes from the
   * log, so that it outlives restarts and lost jobs, and its waits are spanned after the fact.
   */
  send(workspace: string, call: Call, carrier?: Carrier): Sending {
    const attributes = attributesOf(workspace, call);
    const job = carrier ? undefined : this.takeOver(call, attributes);
    const span = this.start(
      `${METHOD} ${call.request.tool}`,
      job ? traceparentOf(job) : carrier?.traceparent,
      { kind: SpanKind.CLIENT, attributes: { ...attributes, 'mcp.method.name': METHOD } },
    );
    return {
      traceparent: traceparentOf(span),
      async until(flying) {
        try {
          const outcome = await flying;
          if (outcome.code || outcome.isError) fail(span, outcome.code ?? 'tool_error');
          return outcome;
        } finally {
          span.end();
          job?.end();
        }
      },
    };
  }

  /** A collector that is away must not hold up a stop. */
  async close(): Promise<void> {
    const flushed = this.provider.shutdown().catch(() => undefined);
    await Promise.race([flushed, sleep(FLUSH_MS, undefined, { ref: false })]);
  }

  private takeOver({ request, requestedAt, decidedAt }: Call, attributes: Attributes): Span {
    const wait = this.start('wait for review', request.traceparent, {
      startTime: requestedAt,
      attributes,
    });
    wait.end(decidedAt);
    return this.start('process calls', request.traceparent ?? traceparentOf(wait), {
      kind: SpanKind.CONSUMER,
      startTime: decidedAt,
      attributes,
    });
  }

  private start(name: string, parent: string | undefined, options: SpanOptions): Span {
    return this.spans.startSpan(name, options, contextOf(parent));
  }
}

function contextOf(traceparent?: string): Context {
  const parent = traceparent && parseTraceParent(traceparent);
  return parent ? trace.setSpanContext(ROOT_CONTEXT, { ...parent, isRemote: true }) : ROOT_CONTEXT;
}

function traceparentOf(span: Span): string {
  const { traceId, spanId, traceFlags } = span.spanContext();
  return `00-${traceId}-${spanId}-0${traceFlags & 1}`;
}

function attributesOf(workspace: string, { id, request }: Call): Attributes {
  return {
    'gen_ai.tool.name': request.tool,
    'countersign.workspace.id': workspace,
    'countersign.agent.id': request.agent,
    'countersign.connection.id': request.connection,
    'countersign.call.id': id,
  };
}

function fail(span: Span, code: string): void {
  span.setAttribute('error.type', code).setStatus({ code: SpanStatusCode.ERROR });
}
