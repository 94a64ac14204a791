import { traceProtocol } from './tracing.js';

const endpoint = { OTEL_EXPORTER_OTLP_ENDPOINT: 'http://collector:4318' };
const sampled = { ...endpoint, OTEL_TRACES_SAMPLER: 'parentbased_traceidratio' };

it.each([
  [{}, undefined],
  [{ OTEL_EXPORTER_OTLP_ENDPOINT: ' ', OTEL_SERVICE_NAME: 'gateway' }, undefined],
  [{ ...endpoint, OTEL_SDK_DISABLED: 'TRUE' }, undefined],
  [{ ...endpoint, OTEL_TRACES_EXPORTER: 'none' }, undefined],
  [endpoint, 'http/protobuf'],
  [{ ...sampled, OTEL_TRACES_SAMPLER_ARG: '0.01' }, 'http/protobuf'],
  [{ OTEL_TRACES_EXPORTER: 'otlp' }, 'http/protobuf'],
  [{ OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: 'https://collector/v1/traces' }, 'http/protobuf'],
  [
    {
      ...endpoint,
      OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc',
      OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: 'http/json',
    },
    'http/json',
  ],
])('reads %j as %s', (env, protocol) => {
  expect(traceProtocol(env)).toBe(protocol);
});

it.each([
  [{ ...endpoint, OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc' }, 'port 4318'],
  [{ OTEL_TRACES_EXPORTER: 'zipkin' }, 'otlp or none'],
  [{ OTEL_EXPORTER_OTLP_ENDPOINT: 'collector:4318' }, 'an HTTP address'],
  [{ ...endpoint, OTEL_TRACES_SAMPLER: 'ratio' }, 'or traceidratio'],
  [{ ...sampled, OTEL_TRACES_SAMPLER_ARG: '1%' }, 'from 0 to 1'],
  [{ ...sampled, OTEL_TRACES_SAMPLER_ARG: '10' }, 'from 0 to 1'],
])('refuses %j', (env, advice) => {
  expect(() => traceProtocol(env)).toThrow(advice);
});
