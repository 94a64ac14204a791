import { figure, printVerdict } from '../report.js';
import { withCountersign } from '../runners/countersign.js';
import { median } from '../statistics.js';

const targetRatio = 1.5;

export const title = 'From start to ready on the long log, against a database with no calls';

/** Both sides start their embedded PostgreSQL too, and neither has to create its database. */
export async function measure(bench) {
  const { countersign, past, calls, turns } = bench;
  await past.growTo(calls);
  const [emptyTurns, longTurns] = [[], []];
  await withCountersign(bench, async (empty) => {
    for (let turn = 0; turn < turns; turn++) {
      emptyTurns.push(await empty.restart());
      longTurns.push(await countersign.restart());
    }
  });
  const [emptyMs, longMs] = [median(emptyTurns), median(longTurns)];
  const ratio = longMs / emptyMs;
  printVerdict(
    `${figure(longMs)} ms with ${figure(calls)} calls against ${figure(emptyMs)} ms, ${figure(ratio, 2)}x`,
    `at most ${targetRatio}x`,
    ratio <= targetRatio,
  );
}
