import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '../../support/eventually.js';
import { MISBEHAVIOURS } from './vendor.js';

/** Long enough for the others to give up a node's calls, and for a person to settle them. */
const LONG_MS = 27_000;
const TRAP_MS = 10_000;

async function kill(node, ms) {
  await node.kill();
  await sleep(ms / 4);
  // A node does not start while the database is away, so it is tried again, as a supervisor would.
  await eventually(() => node.start(), { seconds: 120 });
}

async function pause({ child }, ms) {
  child.kill('SIGSTOP');
  await sleep(ms);
  child.kill('SIGCONT');
}

async function partition({ wires }, ms) {
  for (const wire of Object.values(wires)) wire.silence();
  await sleep(ms);
  for (const wire of Object.values(wires)) wire.mend();
}

async function outage(stop, ms, start) {
  await stop();
  await sleep(ms / 4);
  await start();
}

async function misbehave(vendor, ms, random) {
  vendor.misbehaviour = random.pick(Object.keys(MISBEHAVIOURS));
  await sleep(ms / 2);
  vendor.misbehaviour = undefined;
}

/** A name, its share of the faults, the part of the site that it hits, and what it does. */
const KINDS = [
  ['SIGKILL of a gateway', 4, 'gateways', kill],
  ['SIGKILL of a worker', 3, 'workers', kill],
  ['SIGSTOP of a gateway', 3, 'gateways', pause],
  ['SIGSTOP of a worker', 3, 'workers', pause],
  [
    'PostgreSQL crash',
    2,
    'postgres',
    (it, ms) =>
      outage(
        () => it.crash(),
        ms,
        () => it.start(),
      ),
  ],
  ["commit's reply lost", 5, 'nodes', ({ wires }) => wires.database.lose('reply', TRAP_MS)],
  ['commit lost on its way', 2, 'nodes', ({ wires }) => wires.database.lose('request', TRAP_MS)],
  ['connections cut', 4, 'nodes', ({ wires }) => Object.values(wires).forEach((it) => it.cut())],
  ['Redis flush', 3, 'redis', (redis) => redis.command('flushall')],
  [
    'Redis crash',
    1,
    'redis',
    (it, ms) =>
      outage(
        () => it.kill(),
        ms,
        () => it.start(),
      ),
  ],
  ['vendor misbehaves', 5, 'vendor', misbehave],
  [
    'vendor down',
    1,
    'vendor',
    (it, ms) =>
      outage(
        () => it.stop(),
        ms,
        () => it.start(),
      ),
  ],
];
const LONG_KINDS = [
  ['long SIGSTOP of a gateway', 1, 'gateways', (node) => pause(node, LONG_MS)],
  ['long SIGSTOP of a worker', 1, 'workers', (node) => pause(node, LONG_MS)],
  ['silent partition', 2, 'nodes', partition],
];

/** Deals out the faults. They overlap, but one part has one fault at a time. */
export class Faults {
  /** `{ name, part, at }` for each that took effect. */
  done = [];
  missed = 0;
  #busy = new Map();
  #deck = [];

  constructor(site, random, { brief }) {
    Object.assign(this, { site, random });
    this.kinds = [...KINDS, ...(brief ? [] : LONG_KINDS)].filter(([, , parts]) => site[parts]);
    // Each kind comes once before any comes twice.
    this.#deck = random.shuffled(this.kinds);
  }

  /** Resolves once the next fault has begun. */
  async begin() {
    if (this.#deck.length === 0)
      this.#deck = this.random.shuffled(this.kinds.flatMap((kind) => Array(kind[1]).fill(kind)));
    const [name, , parts, strike] = this.#deck.pop();
    const candidates = this.random.shuffled([this.site[parts]].flat());
    const ms = this.random.between(300, 4000);
    let part;
    while (!(part = candidates.find((one) => !this.#busy.has(one)))) await sleep(20);
    const at = Date.now();
    const struck = async () => {
      // A trap waits for a write, and a node may have none to make.
      if ((await strike(part, ms, this.random)) !== false)
        this.done.push({ name, part: part.name ?? parts, at });
      else this.missed++;
    };
    const over = struck().catch((error) => (this.failure ??= error));
    this.#busy.set(
      part,
      over.finally(() => this.#busy.delete(part)),
    );
  }

  async end() {
    await Promise.all(this.#busy.values());
    if (this.failure) throw this.failure;
  }
}
