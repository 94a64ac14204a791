import { measureRow } from '../load.js';
import { printRates } from '../report.js';
import { rows } from '../rows.js';
import { openHttpSession, openStatelessSession } from '../sessions.js';

const generations = { 2025: openHttpSession, 2026: openStatelessSession };

export const title =
  'Small calls in each protocol generation, and with a vendor that answers in SSE';

export async function measure(bench) {
  const { countersign, bareProxy, vendor } = bench;
  for (const streams of [false, true]) {
    const runners = [];
    for (const [year, open] of Object.entries(generations)) {
      const server = await vendor.serve({ size: 2, stateless: year === '2026', streams });
      const agent = await countersign.agentFor(server);
      const to = `vendor ${year}${streams ? ' in SSE' : ''}`;
      for (const agentYear of streams ? [year] : Object.keys(generations))
        runners.push(countersign.as(`agent ${agentYear}, ${to}`, agent, generations[agentYear]));
      runners.push(bareProxy.to(`bare proxy, ${to}`, server, open));
    }
    printRates(await measureRow(rows.small, runners, bench));
  }
}
