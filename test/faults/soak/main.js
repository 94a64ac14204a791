import { setTimeout as sleep } from 'node:timers/promises';
import { program } from 'commander';
import { residentMb } from '../../bench/cpu.js';
import { sendMany } from '../../bench/load.js';
import { Processes } from '../../bench/processes.js';
import { rows } from '../../bench/rows.js';
import { startCountersign } from '../../bench/runners/countersign.js';
import { median } from '../../bench/statistics.js';
import { startVendor } from '../../bench/vendor.js';
import { atLeast, count, interruption } from '../command-line.js';
import { holdsUp, isFlat, quartersOf } from './flatness.js';
import { flood } from './flood.js';
import { postgresMb } from './memory.js';
import { SteadyLoad } from './steady-load.js';

const SAMPLE_SECONDS = 3;
const SAMPLES_A_MINUTE = 60 / SAMPLE_SECONDS;
const OVERLOAD = 10;
const RECOVERY_SECONDS = 60;

const { minutes, overloadSeconds } = program
  .name('npm run test:soak --')
  .option('--minutes <n>', 'at full load', atLeast(1), 20)
  .option('--overload-seconds <n>', `at ${OVERLOAD} times that rate`, atLeast(1), 30)
  .parse()
  .opts();
const signal = interruption();
const processes = new Processes();
const verdicts = [];
const judge = (isMet, text) => verdicts.push({ isMet, text });
const printRow = (cells) => console.log(cells.map((cell) => `${cell}`.padStart(16)).join(''));

async function rateOf(load) {
  const [before, start] = [load.answered, performance.now()];
  await sleep(SAMPLE_SECONDS * 1000, undefined, { signal });
  return ((load.answered - before) * 1000) / (performance.now() - start);
}

/** Returns the rate that was sustained at the end. */
async function soak(countersign, vendor) {
  const gauges = {
    Countersign: countersign.residentMb,
    PostgreSQL: () => postgresMb(countersign.dataDir),
    generator: () => residentMb(process.pid),
  };
  const names = Object.keys(gauges);
  const samples = { rate: [], ...Object.fromEntries(names.map((name) => [name, []])) };
  const load = new SteadyLoad();
  await load.start(countersign);
  printRow(['minute', 'calls/s', ...names.map((name) => `${name} MB`)]);
  try {
    for (let taken = 1; taken <= minutes * SAMPLES_A_MINUTE; taken++) {
      samples.rate.push(await rateOf(load));
      for (const name of names) samples[name].push(gauges[name]());
      if (taken % SAMPLES_A_MINUTE > 0) continue;
      const medians = Object.values(samples).map((all) => median(all.slice(-SAMPLES_A_MINUTE)));
      printRow([taken / SAMPLES_A_MINUTE, ...medians.map(count)]);
    }
  } finally {
    await load.stop();
  }

  const { answered, failures } = load;
  const { calls } = await vendor.stats(answered);
  judge(
    failures.length === 0 && calls === answered,
    `${count(answered)} calls were answered, the vendor had ${count(calls)}, and ${failures.length} failed. ${failures[0] ?? ''}`,
  );
  const change = ({ early, late }) =>
    `${count(early)} in the second quarter, ${count(late)} in the last`;
  for (const name of ['Countersign', 'PostgreSQL']) {
    const memory = quartersOf(samples[name]);
    judge(isFlat(memory), `Memory of ${name}, in MB: ${change(memory)}.`);
  }
  const rate = quartersOf(samples.rate);
  judge(holdsUp(rate), `Calls a second: ${change(rate)}.`);
  return rate.late;
}

/** Calls that cost the node far more than their sender, who can then offer ten times as many. */
async function heavyCalls(countersign, vendor) {
  const agent = await countersign.agentFor(await vendor.serve({ size: 2, resultBytes: 1_000_000 }));
  const { rate } = await sendMany(rows.small, countersign.as('heavy', agent), vendor, 300);
  return { what: 'calls with results of 1 MB', agent, sustained: rate };
}

async function overload(countersign, { what, agent, sustained }) {
  const { api } = countersign;
  const rate = sustained * OVERLOAD;
  let peakMb = 0;
  const watch = setInterval(() => (peakMb = Math.max(peakMb, countersign.residentMb())), 250);
  const flooding = flood({ origin: api.origin, agent, rate, seconds: overloadSeconds, signal });
  const { offered, statuses } = await flooding.finally(() => clearInterval(watch));
  const reached = offered / overloadSeconds;
  const answers = Object.entries(statuses).map(
    ([status, times]) => `${count(times)} with ${status}`,
  );
  const answered = Object.values(statuses).reduce((sum, times) => sum + times, 0);
  console.log(`
Overload  ${count(reached)} ${what} a second for ${overloadSeconds} s: ${(reached / sustained).toFixed(1)}x the sustained rate, of the ${OVERLOAD}x aimed at
Answered  ${answers.join(', ')}; ${count(offered - answered)} got no answer before their senders hung up
Memory    ${count(peakMb)} MB at its peak`);
  judge(
    statuses[200] > 0 && Object.keys(statuses).every((status) => /200|429|503/.test(status)),
    'Under overload calls were still served, and any other answer was 429 or 503.',
  );
}

async function recover(countersign, sustained) {
  const start = performance.now();
  const seconds = () => (performance.now() - start) / 1000;
  const load = new SteadyLoad();
  let isBack = false;
  let rate;
  try {
    await load.start(countersign);
    while (!isBack && seconds() < RECOVERY_SECONDS) {
      const failures = load.failures.length;
      rate = await rateOf(load);
      isBack = holdsUp({ early: sustained, late: rate }) && load.failures.length === failures;
    }
    judge(
      isBack && seconds() < RECOVERY_SECONDS + SAMPLE_SECONDS,
      `${count(seconds())} s after the overload it served ${count(rate)} calls a second, in ${count(countersign.residentMb())} MB.`,
    );
  } finally {
    await load.stop();
  }
  await countersign.catchUp();
  console.log(`Caught up  the list and the seal, ${count(seconds())} s after the overload`);
}

try {
  const vendor = await startVendor(processes);
  const countersign = await startCountersign(processes, vendor);
  const sustained = await soak(countersign, vendor);
  const small = { what: 'small calls', agent: await countersign.agentFor(vendor), sustained };
  for (const calls of [small, await heavyCalls(countersign, vendor)]) {
    await overload(countersign, calls);
    await recover(countersign, sustained);
  }
} finally {
  console.log();
  for (const { isMet, text } of verdicts) console.log(`${isMet ? 'ok    ' : 'MISSED'}  ${text}`);
  await processes.stop();
}
process.exitCode = verdicts.every(({ isMet }) => isMet) ? 0 : 1;
