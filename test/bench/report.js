import { setTimeout as sleep } from 'node:timers/promises';

/** Far more than the longest scenario needs, so that only one that hangs is given up. */
const patienceMinutes = 20;
const headings = ['requests/s', 'median ms', 'p99 ms', 'CPU µs', 'PostgreSQL µs'];
const outcome = { met: [], missed: [], failed: [], skipped: [] };
let current;

export function figure(value, digits = 0) {
  if (value === undefined || Number.isNaN(value)) return '';
  return value.toLocaleString('en', {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
}

export const percent = (ratio) => `${figure(ratio * 100)}%`;

/** One row or scenario. If it fails, that is printed and counted, and the run goes on. */
export async function section(name, title, work) {
  const start = performance.now();
  current = name;
  console.log(`\n[${name}] ${title}`);
  try {
    const overdue = sleep(patienceMinutes * 60_000, undefined, { ref: false }).then(() => {
      throw new Error(`It did not end in ${patienceMinutes} minutes.`);
    });
    await Promise.race([work(), overdue]);
    print(`(${figure((performance.now() - start) / 1000)} s)`);
  } catch (error) {
    outcome.failed.push(name);
    console.log('  FAILED:', error);
  }
}

export function print(line) {
  console.log(`  ${line}`.trimEnd());
}

export function printVerdict(summary, target, met) {
  outcome[met ? 'met' : 'missed'].push(current);
  print(`${summary}. Target ${target}: ${met ? 'met' : 'MISSED'}`);
}

/** A rate that must be a given share of another. */
export function printShare(what, rate, of, baseRate, targetRatio) {
  const ratio = rate / baseRate;
  printVerdict(`${what}: ${percent(ratio)} of ${of}`, percent(targetRatio), ratio >= targetRatio);
}

export function printSkipped(why) {
  outcome.skipped.push(current);
  print(`Not measured: ${why}`);
}

export function printRates(results) {
  const printLine = (name, cells) =>
    print(name.padEnd(34) + cells.map((cell) => cell.padStart(14)).join(''));
  printLine('', headings);
  for (const result of results)
    printLine(result.runner.name, [
      figure(result.rate, result.rate < 100 ? 1 : 0),
      figure(result.medianMs, 2),
      figure(result.p99Ms, 2),
      figure(result.cpuMicroseconds),
      figure(result.databaseMicroseconds),
    ]);
  return results;
}

export function printAgainstPeers({ target }, results) {
  printRates(results);
  const ours = results.find(({ runner }) => runner.name === 'countersign');
  const [peer] = results.filter(({ runner }) => runner.isPeer).sort((a, b) => b.rate - a.rate);
  if (!ours || !peer) return;
  const ratio = ours.rate / peer.rate;
  printVerdict(`${figure(ratio, 2)}x ${peer.runner.name}`, `${target}x`, ratio >= target);
}

export function printEnding() {
  const { met, missed, failed, skipped } = outcome;
  const minutes = figure(performance.now() / 60_000, 1);
  console.log(
    `\n${met.length} of ${met.length + missed.length} targets met, in ${minutes} minutes.`,
  );
  for (const [what, names] of Object.entries({ Missed: missed, Skipped: skipped, FAILED: failed }))
    if (names.length > 0) console.log(`${what}: ${[...new Set(names)].join(', ')}`);
  return { failures: failed.length };
}
