import type { Tracer } from './tracer.js';

/** Set only while traces are exported, so that a call otherwise pays for a branch and no more. */
export let tracer: Tracer | undefined;

const PROTOCOLS = ['http/protobuf', 'http/json'] as const;
export type Protocol = (typeof PROTOCOLS)[number];

const SAMPLER = /^(parentbased_)?(always_on|always_off|traceidratio)$/;

/** How the standard `OTEL_` settings ask for traces to be exported. Nothing if they do not. */
export function traceProtocol(env: NodeJS.ProcessEnv): Protocol | undefined {
  const read = (name: string): string | undefined => env[name]?.trim().toLowerCase() || undefined;
  const otlp = (name: string): string | undefined =>
    read(`OTEL_EXPORTER_OTLP_TRACES_${name}`) ?? read(`OTEL_EXPORTER_OTLP_${name}`);
  const endpoint = otlp('ENDPOINT');
  const exporter = read('OTEL_TRACES_EXPORTER') ?? (endpoint ? 'otlp' : 'none');
  if (exporter === 'none' || read('OTEL_SDK_DISABLED') === 'true') return undefined;
  if (exporter !== 'otlp') throw new Error('OTEL_TRACES_EXPORTER must be otlp or none.');
  // The exporter would send to localhost instead, and say nothing.
  if (endpoint && !(/^https?:\/\//.test(endpoint) && URL.canParse(endpoint)))
    throw new Error(
      'OTEL_EXPORTER_OTLP_ENDPOINT must be an HTTP address, such as http://collector:4318.',
    );
  demandSoundSampler(env);
  const protocol = PROTOCOLS.find((name) => name === (otlp('PROTOCOL') ?? PROTOCOLS[0]));
  if (protocol) return protocol;
  throw new Error(
    `OTEL_EXPORTER_OTLP_PROTOCOL must be ${PROTOCOLS.join(' or ')}. A collector takes both on port 4318.`,
  );
}

/** The SDK answers a mistake in either setting by tracing every call, and says nothing. */
function demandSoundSampler(env: NodeJS.ProcessEnv): void {
  const { OTEL_TRACES_SAMPLER: sampler, OTEL_TRACES_SAMPLER_ARG: share } = env;
  if (sampler?.trim() && !SAMPLER.test(sampler))
    throw new Error(
      'OTEL_TRACES_SAMPLER must be always_on, always_off or traceidratio, with or without parentbased_ in front.',
    );
  const ratio = Number(share ?? 1);
  if (sampler?.endsWith('traceidratio') && !(ratio >= 0 && ratio <= 1))
    throw new Error('OTEL_TRACES_SAMPLER_ARG must be a number from 0 to 1, such as 0.01.');
}

/** Traces calls for as long as `work` runs, and then sends the spans that are left. */
export async function withTracing<T>(work: () => Promise<T>): Promise<T> {
  const protocol = traceProtocol(process.env);
  if (protocol) tracer = await (await import('./exporting.js')).openTracer(protocol);
  try {
    return await work();
  } finally {
    await tracer?.close();
    tracer = undefined;
  }
}
