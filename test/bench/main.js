import { measureRow } from './load.js';
import { PastCalls } from './long-log/past-calls.js';
import { rerunInNamespace } from './namespace.js';
import { readOptions } from './options.js';
import { Processes } from './processes.js';
import { printAgainstPeers, printEnding, section } from './report.js';
import { rows } from './rows.js';
import { startBareProxy } from './runners/bare-proxy.js';
import { startCountersign } from './runners/countersign.js';
import { installPeers, startMcpHub, startPassthrough } from './runners/peers.js';
import { startVendor } from './vendor.js';

const gateways = {
  countersign: { start: startCountersign },
  'mcp-hub': { start: startMcpHub, isPeer: true },
  passthrough: { start: startPassthrough, isPeer: true },
  'bare-proxy': { start: startBareProxy },
};

// By folder, in the order in which they run. Each exports a `title` and `measure(bench)`, which
// prints its figures. `bench` holds the options, `processes`, `vendor`, and what its stage adds.
const scenarios = {
  scenarios: ['approval', 'changes', 'passes', 'rules', 'onboarding', 'worker'],
  wide: [
    'protocols',
    'schemas',
    'results',
    'apis',
    'slow',
    'crowd',
    'workspaces',
    'waiting',
    'console',
  ],
  'long-log': ['audit', 'node', 'startup', 'scale', 'interfaces'],
};

const options = readOptions(
  [...Object.keys(rows), ...Object.values(scenarios).flat()],
  Object.keys(gateways),
);
const chosen = (names) => names.filter((name) => options.only.includes(name));
const chosenRows = chosen(Object.keys(rows));

async function measureRows(bench) {
  const runners = [];
  for (const name of options.runners) {
    const { start, isPeer } = gateways[name];
    const runner = bench.started[name] ?? (await start(bench.processes, bench.vendor));
    runners.push({ ...runner, name, isPeer });
  }
  for (const name of chosenRows) {
    const row = rows[name];
    await section(name, row.title, async () => {
      const warmupSeconds = row.startsWarm ? options.briefWarmupSeconds : options.warmupSeconds;
      printAgainstPeers(row, await measureRow(row, runners, { ...bench, warmupSeconds }));
    });
  }
  for (const runner of runners) if (runner.isPeer) await runner.stop();
}

async function measureScenarios(folder, bench) {
  for (const name of chosen(scenarios[folder])) {
    const { title, measure } = await import(`./${folder}/${name}.js`);
    await section(name, title, () =>
      measure({ ...bench, warmupSeconds: options.briefWarmupSeconds }),
    );
  }
}

async function measureAll(processes) {
  const vendor = await startVendor(processes);
  const bench = { ...options, processes, vendor };
  if (chosen([...Object.keys(rows), ...scenarios.scenarios, ...scenarios.wide]).length > 0) {
    const countersign = await startCountersign(processes, vendor);
    const bareProxy = await startBareProxy(processes, vendor);
    const started = { countersign, 'bare-proxy': bareProxy };
    if (chosenRows.length > 0) await measureRows({ ...bench, started }).catch(failed('The rows'));
    await measureScenarios('scenarios', { ...bench, countersign });
    await measureScenarios('wide', { ...bench, countersign, bareProxy, turns: options.wideTurns });
    await countersign.stop();
  }
  if (chosen(scenarios['long-log']).length > 0) {
    const countersign = await startCountersign(processes, vendor);
    const past = new PastCalls(countersign, bench);
    await measureScenarios('long-log', { ...bench, countersign, past });
  }
}

const failed = (what) => (error) => section(what, 'could not go on', () => Promise.reject(error));

async function run() {
  const processes = new Processes();
  process.on('unhandledRejection', (error) => void failed('Work left behind')(error));
  const interrupted = new Promise((resolve, reject) => {
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => reject(signal));
  });
  await Promise.race([measureAll(processes), interrupted]).catch(failed('The run'));
  const { failures } = printEnding();
  await processes.stop();
  return failures > 0 ? 1 : 0;
}

if (chosenRows.length > 0 && options.runners.some((name) => gateways[name].isPeer)) installPeers();
process.exit((await rerunInNamespace()) ?? (await run()));
