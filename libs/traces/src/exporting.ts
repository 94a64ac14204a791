import { setGlobalErrorHandler } from '@opentelemetry/core';
import {
  defaultResource,
  detectResources,
  envDetector,
  resourceFromAttributes,
} from '@opentelemetry/resources';
import { BasicTracerProvider, BatchSpanProcessor } from '@opentelemetry/sdk-trace-base';
import { logger, RELEASE } from '#runtime';
import { Tracer } from './tracer.js';
import type { Protocol } from './tracing.js';

/** The SDK reads the other `OTEL_` settings itself: the endpoint, headers, sampler and batches. */
export async function openTracer(protocol: Protocol): Promise<Tracer> {
  const { OTLPTraceExporter } = await (protocol === 'http/json'
    ? import('@opentelemetry/exporter-trace-otlp-http')
    : import('@opentelemetry/exporter-trace-otlp-proto'));
  setGlobalErrorHandler((err) => logger.warn({ err }, 'Could not export traces.'));
  const ours = { 'service.name': 'countersign', 'service.version': RELEASE };
  return new Tracer(
    new BasicTracerProvider({
      resource: defaultResource()
        .merge(resourceFromAttributes(ours))
        .merge(detectResources({ detectors: [envDetector] })),
      spanProcessors: [new BatchSpanProcessor(new OTLPTraceExporter())],
    }),
  );
}
