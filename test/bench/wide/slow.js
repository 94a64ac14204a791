import { measureRow } from '../load.js';
import { figure, print, printRates } from '../report.js';
import { rows } from '../rows.js';

const delayMs = 1000;

export const title = `Many calls in flight, each of which takes the vendor ${delayMs} ms`;

export async function measure(bench) {
  const { countersign, bareProxy, vendor, inFlight } = bench;
  const row = { ...rows.small, clients: inFlight };
  const server = await vendor.serve({ size: 2, delayMs });
  const ours = countersign.as(`${figure(inFlight)} clients`, await countersign.agentFor(server));
  // One after the other, so that the vendor's count of calls in flight is of ours alone.
  const results = await measureRow(row, [ours], bench);
  const { mostInFlight } = await vendor.stats();
  results.push(...(await measureRow(row, [bareProxy.to('bare proxy', server)], bench)));
  printRates(results);
  print(`The vendor had up to ${figure(mostInFlight)} of Countersign's calls at once.`);
}
