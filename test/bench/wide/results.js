import { measureRow } from '../load.js';
import { printRates } from '../report.js';
import { rows, wrong } from '../rows.js';
import { records } from '../texts.js';

const sizes = [
  { size: '1 KB', resultBytes: 1000, clients: 32 },
  { size: '100 KB', resultBytes: 100_000, clients: 8 },
  { size: '1 MB', resultBytes: 1_000_000, clients: 8 },
  { size: '10 MB', resultBytes: 10_000_000, clients: 4 },
];

export const title = 'Small calls whose results are JSON records as text';

export async function measure(bench) {
  const { countersign, bareProxy, vendor } = bench;
  for (const { size, resultBytes, clients } of sizes) {
    const server = await vendor.serve({ size: 2, resultBytes });
    const expected = records(resultBytes);
    async function send(session, prefix) {
      const result = await rows.small.send(session, prefix);
      if (result.content[1].text !== expected) throw wrong(result);
    }
    const runners = [
      countersign.as(`${size}, ${clients} clients`, await countersign.agentFor(server)),
      bareProxy.to('bare proxy', server),
    ];
    printRates(await measureRow({ clients, send }, runners, bench));
  }
}
