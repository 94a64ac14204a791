import { randomBytes } from 'node:crypto';
import { mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startEmbeddedPostgres } from '../../../dist/libs/database/src/embedded/index.js';
import { Api } from '../../support/api.js';
import { command } from '../../support/countersign.js';
import { groupOf } from '../catalog.js';
import { familyCpu, processCpu, residentMb } from '../cpu.js';
import { openHttpSession } from '../sessions.js';
import { nowMs } from '../statistics.js';

const nodeFlags = process.env.BENCH_NODE_FLAGS?.match(/\S+/g) ?? [];
const isReady = async (origin) => (await fetch(`${origin}/readyz`)).ok;

/** A node on a new database, with the vendor's usual server connected and two agents. */
export async function startCountersign(processes, vendor, args = ['serve']) {
  const dataDir = join(mkdtempSync(join(processes.folder, 'node-')), 'data');
  const [token, operatorToken] = [0, 1].map(() => randomBytes(24).toString('hex'));
  const commandFor = (given) => (port) => ({
    args: [...nodeFlags, command, ...given],
    env: {
      COUNTERSIGN_DATA_DIR: dataDir,
      COUNTERSIGN_PORT: port,
      COUNTERSIGN_OWNER_TOKEN: token,
      COUNTERSIGN_OPERATOR_TOKEN: operatorToken,
      COUNTERSIGN_ALLOW_HOSTS: '127.0.0.1',
    },
  });
  const start = (port) => processes.start('countersign', commandFor(args), isReady, port);
  let node = await start();
  const postmaster = () =>
    Number.parseInt(readFileSync(join(dataDir, 'postgres/data/postmaster.pid'), 'utf8'));

  const { origin, port } = node;
  const api = new Api(origin, token);
  const connection = await api.connect({ slug: 'v', url: vendor.url }, groupOf);
  const agents = {};
  for (const mode of ['supervised', 'autonomous'])
    agents[mode] = await api.publishAgent(connection, { name: mode, mode });

  let connections = 0;
  const countersign = {
    name: 'countersign',
    prefix: 'v__',
    openSession: ({ mode = 'supervised' } = {}) => openHttpSession(origin, agents[mode]),
    cpu: () => ({ own: processCpu(node.pid), database: familyCpu(postmaster()) }),
    stop: () => node.stop(),

    api,
    operator: api.as(operatorToken),
    dataDir,
    connection,
    residentMb: () => residentMb(node.pid),
    startWorker: () => processes.start('worker', commandFor(['worker']), async () => true),

    /** A runner that calls as the holder of a key. */
    as: (name, { key, prefix = 'v__' }, open = openHttpSession) => ({
      ...countersign,
      name,
      prefix,
      openSession: () => open(origin, { key }),
    }),

    /** Connects one of the vendor's servers, and returns an agent that has its tools. */
    async agentFor({ url }) {
      const slug = `w${++connections}`;
      const agent = await api.publishAgent(await api.connect({ slug, url }, groupOf), {
        name: slug,
      });
      return { ...agent, prefix: `${slug}__` };
    },

    /** Stops the node and its PostgreSQL, and returns the milliseconds from start to ready. */
    async restart() {
      await node.stop();
      const startedAt = nowMs();
      node = await start(port);
      return nowMs() - startedAt;
    },

    async metric(name) {
      const headers = { authorization: `Bearer ${operatorToken}` };
      const lines = (await (await fetch(`${origin}/metrics`, { headers })).text()).split('\n');
      const line = lines.find((one) => one.startsWith(`countersign_${name} `));
      if (!line) throw new Error(`There is no metric ${name}.`);
      return Number(line.split(' ').at(-1));
    },

    /** Waits until all of the log is sealed and in the list of calls. */
    async catchUp() {
      await api.get('/audit/checkpoint');
      const deadline = nowMs() + 300_000;
      while ((await countersign.metric('events_behind{reader="list"}')) > 0) {
        if (nowMs() > deadline) throw new Error('The list of calls does not catch up.');
        await sleep(100);
      }
    },

    /** Gives `work` the address of the node's database. */
    async withDatabase(work) {
      const postgres = await startEmbeddedPostgres(dataDir);
      return work(postgres.url).finally(() => postgres.stop());
    },
  };
  return countersign;
}

/** A node of its own, for as long as `work` runs. */
export async function withCountersign({ processes, vendor }, work, args) {
  const countersign = await startCountersign(processes, vendor, args);
  return work(countersign).finally(countersign.stop);
}
