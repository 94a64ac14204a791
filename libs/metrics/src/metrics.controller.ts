import { Controller, Res } from '@nestjs/common';
import { ApiProduces } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { AggregatorRegistry, collectDefaultMetrics, Registry } from 'prom-client';
import { Admission } from '#admission';
import { Route } from '#api';
import { CallQueue, Forwarder } from '#calls';
import { logger, shareRuns } from '#runtime';
import { by, family, type Family } from './family.js';
import { InstanceMetrics } from './instance-metrics.js';

@Controller()
export class MetricsController {
  private readonly readInstance = shareRuns(() => this.instance.read());
  private process?: Registry;

  constructor(
    private readonly instance: InstanceMetrics,
    private readonly forwarder: Forwarder,
    private readonly queue: CallQueue,
    private readonly admission: Admission,
  ) {}

  @Route('GET', 'metrics', 'Read the metrics, for Prometheus', {
    status: 200,
    openTo: ['operator'],
  })
  @ApiProduces('text/plain')
  async metrics(@Res() reply: FastifyReply): Promise<void> {
    // Watching the process has a cost, so a node that nobody scrapes does not.
    if (!this.process) collectDefaultMetrics({ register: (this.process = new Registry()) });
    const instance = await this.readInstance().catch((err: unknown) => {
      logger.warn({ err }, 'Could not read the metrics from the database.');
      return [];
    });
    const ours = AggregatorRegistry.aggregate([[...this.ofNode(instance.length > 0), ...instance]]);
    const all = Registry.merge([ours as Registry, this.process]);
    await reply.type(all.contentType).send(await all.metrics());
  }

  private ofNode(reachesDatabase: boolean): Family[] {
    const { reachesRedis } = this.queue;
    const { refusals, inFlight } = this.admission;
    return [
      family(
        'counter',
        'overload_refusals_total',
        'Requests turned away, and guesses slowed, by the bound that they met.',
        by('bound', [...refusals.keys()], new Map(refusals)),
      ),
      family(
        'gauge',
        'requests_in_flight',
        'Requests that have a place on this node.',
        inFlight.requests,
      ),
      family(
        'gauge',
        'request_bytes_in_flight',
        'What their large bodies weigh.',
        inFlight.requestBytes,
      ),
      family('gauge', 'result_bytes_in_flight', 'Large results in memory.', inFlight.resultBytes),
      family(
        'gauge',
        'calls_in_flight',
        'Calls that this node has sent and not finished.',
        this.forwarder.inFlight,
      ),
      family(
        'gauge',
        'database_up',
        'Whether this node reaches PostgreSQL.',
        Number(reachesDatabase),
      ),
      ...(reachesRedis === undefined
        ? []
        : [family('gauge', 'redis_up', 'Whether this node reaches Redis.', Number(reachesRedis))]),
    ];
  }
}
