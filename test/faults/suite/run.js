import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { command as built } from '../../support/countersign.js';
import { eventually } from '../../support/eventually.js';
import { check } from '../checker/check.js';
import { Admin } from './admin.js';
import { Balancer } from './balancer.js';
import { Clients } from './clients.js';
import { audit } from './evidence.js';
import { Faults } from './faults.js';
import { assertApplied, buildMutant } from './mutants.js';
import { idleNodes } from './probe.js';
import { Random } from './random.js';
import { Reviewer } from './reviewer.js';
import { Site } from './site.js';
import { GROUPS } from './vendor.js';

const AGENTS = 4;
const MAX_OPEN_REQUESTS = 100;
const STUCK_MS = 120_000;
const SETTLE_SECONDS = 90;

export const DEFAULTS = {
  seed: 1,
  calls: 100_000,
  faults: 200,
  restrictions: 1,
  rate: 300,
  queue: 'redis',
  gateways: 3,
  workers: 2,
};

/** Runs the suite, and returns the checker's findings. A run that fails leaves its folder. */
export async function runSuite(given) {
  const options = { ...DEFAULTS, ...given };
  const folder = await mkdtemp(join(tmpdir(), 'countersign-faults-'));
  const run = new Run(options, folder);
  let findings;
  try {
    findings = await run.perform();
  } catch (cause) {
    throw new Error(`The run broke off. Its logs are in ${folder}.`, { cause });
  } finally {
    await run.close();
  }
  if (!findings.passed && !options.mutation) return { ...findings, folder };
  await rm(folder, { recursive: true, force: true });
  return findings;
}

class Run {
  site = new Site();
  /** Work that is under way beside the main line. */
  #open = new Set();
  #isOver = false;

  constructor(options, folder) {
    Object.assign(this, { options, folder });
  }

  async perform() {
    const { options, folder, site } = this;
    const { mutation } = options;
    const command = mutation ? await buildMutant(join(folder, 'mutant'), mutation) : built;
    await site.open({ ...options, folder, command });
    await this.#cast();

    const began = Date.now();
    this.#keepDoing(() => this.reviewer.lookRound(), 1000);
    for (const [lane, { id }] of this.clients.agents.entries()) {
      const random = this.#random(`policy ${lane}`);
      this.#keepDoing(() => this.admin.change(id, random), options.policyPauseMs ?? 1500);
    }
    await this.#load();
    const seconds = (Date.now() - began) / 1000;
    this.#isOver = true;
    await this.faults.end();
    await this.#until(() => this.#open.size === 0);
    if (mutation) await assertApplied(mutation, site.nodes);

    // A mutant's log need not say which worker ran a call.
    const idle = mutation ? [] : await idleNodes(site, this.clients, SETTLE_SECONDS);
    // The checker names any call that is left.
    await eventually(() => this.#settle(), { seconds: SETTLE_SECONDS }).catch(() => undefined);
    const record = {
      arrivals: site.vendor.arrivals,
      requests: this.clients.requests,
      verdicts: this.reviewer.verdicts,
      restrictions: this.admin.restrictions,
      faults: this.faults.done,
      nodes: site.nodes.map(({ name, exits }) => ({ name, exits, serves: !idle.includes(name) })),
    };
    const gateway = site.gateways.find(({ isUp }) => isUp);
    const evidence = { ...record, ...(await audit(gateway, folder)) };
    const findings = check(evidence);
    if (!findings.passed) await writeFile(join(folder, 'record.json'), JSON.stringify(record));
    return { ...findings, seconds, evidence };
  }

  async close() {
    this.#isOver = true;
    await this.balancer?.close();
    await this.faults?.end().catch(() => undefined);
    await this.site.close();
  }

  async #cast() {
    const { site, options } = this;
    const [{ owner }] = site.gateways;
    const vendor = { slug: 'v', url: site.vendor.url };
    const connection = await owner.connect(vendor, (tool) => GROUPS[tool]);
    const agents = [];
    for (let n = 0; n < AGENTS; n++) {
      const settings = { name: `Agent ${n}`, mode: 'guarded', waitSeconds: 0 };
      agents.push(await owner.publishAgent(connection, settings, { tools: Object.keys(GROUPS) }));
    }
    this.balancer = new Balancer(site.gateways, this.#random('balancer'));
    this.reviewer = new Reviewer(this.balancer, site.vendor, this.#random('reviewer'));
    this.clients = new Clients(this.balancer, agents, this.reviewer, options.seed);
    this.admin = new Admin(this.balancer, connection.id);
    this.faults = new Faults(site, this.#random('faults'), options);
  }

  /** Faults are spaced by acknowledged calls, so a slow machine gets the same mixture. */
  async #load() {
    const { calls, faults: wanted, restrictions, rate, onProgress } = this.options;
    const { clients, faults, admin } = this;
    let begun = 0;
    let striking;
    let progress = { count: 0, at: Date.now() };
    let last = performance.now();
    let owed = 0;
    const isEnough = () =>
      clients.acknowledged >= calls &&
      faults.done.length >= wanted &&
      admin.restrictions.length >= restrictions;
    while (!isEnough()) {
      const counted = begun - faults.missed;
      if (
        !striking &&
        counted < wanted &&
        clients.acknowledged >= ((counted + 0.5) * calls) / wanted
      ) {
        begun++;
        striking = faults.begin().then(() => (striking = undefined));
        onProgress?.(clients.acknowledged, counted + 1);
      }
      const now = performance.now();
      owed = Math.min(owed + ((now - last) * rate) / 1000, rate / 4);
      last = now;
      for (; owed >= 1 && this.#open.size < MAX_OPEN_REQUESTS; owed--) this.#beside(clients.call());
      if (clients.acknowledged > progress.count)
        progress = { count: clients.acknowledged, at: Date.now() };
      if (faults.missed > 3 + wanted / 10) throw new Error('The wire no longer sees the commits.');
      this.#assertAlive(progress.at);
      await sleep(10);
    }
  }

  async #settle() {
    await this.reviewer.lookRound();
    const { owner } = this.site.gateways.find(({ isUp }) => isUp);
    for (const status of ['waiting', 'approved', 'running', 'outcome_unknown'])
      if ((await owner.get(`/calls?status=${status}&limit=1`)).items.length > 0) {
        await sleep(250);
        throw new Error(`A call is ${status}.`);
      }
  }

  #keepDoing(work, pauseMs) {
    const loop = async () => {
      while (!this.#isOver) {
        await work();
        await sleep(pauseMs);
      }
    };
    this.#beside(loop());
  }

  #beside(work) {
    const watched = work
      .catch((error) => (this.failure ??= error))
      .finally(() => this.#open.delete(watched));
    this.#open.add(watched);
  }

  async #until(isDone) {
    for (const since = Date.now(); !isDone(); await sleep(20)) this.#assertAlive(since);
    this.#assertAlive(Date.now());
  }

  #assertAlive(since) {
    const failure = this.failure ?? this.faults.failure;
    if (failure) throw failure;
    this.options.signal?.throwIfAborted();
    if (Date.now() - since > STUCK_MS) throw new Error('Requests are no longer answered.');
  }

  #random(purpose) {
    return new Random(this.options.seed, purpose);
  }
}
