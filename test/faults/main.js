import { Option, program } from 'commander';
import { atLeast, count, interruption } from './command-line.js';
import { MUTATIONS } from './suite/mutants.js';
import { DEFAULTS, runSuite } from './suite/run.js';

const options = program
  .name('npm run test:faults --')
  .option('--seed <n>', 'fixes the requests, faults and changes', atLeast(0), DEFAULTS.seed)
  .option('--calls <n>', 'acknowledged calls, at least', atLeast(1), DEFAULTS.calls)
  .option('--faults <n>', 'spread evenly over the calls', atLeast(0), DEFAULTS.faults)
  .option('--rate <n>', 'requests a second, at most', atLeast(4), DEFAULTS.rate)
  .addOption(new Option('--queue <store>').choices(['redis', 'postgres']).default(DEFAULTS.queue))
  .addOption(
    new Option('--mutation <name>', 'a safeguard to take out').choices(Object.keys(MUTATIONS)),
  )
  .parse()
  .opts();

function onProgress(calls, faults) {
  if (faults % 20 === 0) console.error(`${count(calls)} calls, ${faults} faults`);
}

const signal = interruption();
const { passed, breaches, figures, seconds, folder } = await runSuite({
  ...options,
  signal,
  onProgress,
});
const list = (counts) =>
  Object.entries(counts)
    .toSorted(([, a], [, b]) => b - a)
    .map(([name, number]) => `${count(number)} ${name}`)
    .join(', ') || 'none';
const faults = Object.values(figures.faults).reduce((sum, number) => sum + number, 0);

console.log(`
Seed ${options.seed}, queue on ${options.queue}, ${count(seconds)} s under load
Calls    ${count(figures.calls)} in the log, ${count(figures.acknowledged)} acknowledged
Started  ${list(figures.started)}; ${count(figures.lookupsRepeated)} lookups were sent again
Ended    ${list(figures.statuses)}, once the unknown were settled
Unknown  ${count(figures.unknown)} (${list(figures.unknownByReason)}); the vendor had run ${count(figures.unknownThatRan)}
Policy   ${count(figures.restrictions)} stricter changes
Faults   ${faults}: ${list(figures.faults)}
`);
for (const [promise, found] of Object.entries(breaches)) {
  console.log(found.length === 0 ? `ok      ${promise}` : `BROKEN  ${promise}: ${found.length}`);
  for (const breach of found.slice(0, 3)) console.log(`          ${breach}`);
}
if (folder) console.log(`\nThe logs, the export and the records are in ${folder}.`);
process.exitCode = passed ? 0 : 1;
