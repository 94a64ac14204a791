import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { prepareRedis } from '../../operating/redis.js';
import { Node } from './node.js';
import { Postgres } from './postgres.js';
import { Random } from './random.js';
import { Vendor } from './vendor.js';
import { Wire } from './wire.js';

/** Every server of one run. */
export class Site {
  postgres = new Postgres();
  nodes = [];

  get gateways() {
    return this.nodes.filter(({ isGateway }) => isGateway);
  }

  get workers() {
    return this.nodes.filter(({ isGateway }) => !isGateway);
  }

  /** All the nodes start at once on an empty database, and none gets a second try. */
  async open({ folder, command, seed, queue, gateways, workers }) {
    this.vendor = new Vendor(new Random(seed, 'vendor'));
    this.redis = queue === 'redis' ? await prepareRedis() : undefined;
    await Promise.all([this.postgres.create(folder), this.redis?.start(), this.vendor.start()]);
    const shared = {
      DATA_DIR: folder,
      MASTER_KEY: randomBytes(32).toString('base64'),
      OWNER_TOKEN: randomBytes(24).toString('hex'),
      ALLOW_HOSTS: '127.0.0.1',
    };
    const add = async (name, args) => {
      const wires = { database: await Wire.to(this.postgres.address) };
      const settings = { ...shared, DATABASE_URL: this.postgres.urlAt(wires.database.port) };
      if (this.redis) {
        const url = new URL(this.redis.url);
        wires.redis = await Wire.to({ host: url.hostname, port: url.port });
        url.port = wires.redis.port;
        settings.REDIS_URL = url.href;
      }
      const logFile = join(folder, `${name}.log`);
      this.nodes.push(new Node({ name, command, args, settings, wires, logFile }));
    };
    for (let n = 1; n <= gateways; n++) await add(`gateway-${n}`, ['serve', '--no-worker']);
    for (let n = 1; n <= workers; n++) await add(`worker-${n}`, ['worker']);
    await Promise.all(this.nodes.map((node) => node.start()));
  }

  async close() {
    await Promise.all(this.nodes.map((node) => node.retire()));
    this.vendor?.stop();
    await Promise.all([this.postgres.stop(), this.redis?.kill()]);
  }
}
