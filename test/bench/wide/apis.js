import { measureRow } from '../load.js';
import { printRates } from '../report.js';
import { rows } from '../rows.js';
import { openGraphqlSession, openHttpSession, openRestSession } from '../sessions.js';

const apis = { MCP: openHttpSession, REST: openRestSession, GraphQL: openGraphqlSession };

export const title = 'Small calls through each interface';

export async function measure(bench) {
  const { countersign } = bench;
  const agent = await countersign.api.publishAgent(countersign.connection, {
    name: 'any interface',
  });
  const runners = Object.entries(apis).map(([name, open]) => countersign.as(name, agent, open));
  printRates(await measureRow(rows.small, runners, bench));
}
