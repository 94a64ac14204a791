import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { measureRow, sendMany } from '../load.js';
import { figure, print, printRates, printSkipped } from '../report.js';
import { wrong } from '../rows.js';
import { argumentsFor } from './examples.js';

export const title = 'Calls of real tools, each in turn, by an autonomous agent';

export async function measure(bench) {
  const { countersign, bareProxy, vendor, catalogs } = bench;
  if (!catalogs) return printSkipped('give --catalogs a folder of real tools.');
  const { api } = countersign;
  const agent = await api.publishAgent(countersign.connection, {
    name: 'real',
    mode: 'autonomous',
  });
  const calls = [];
  const connections = [];
  let [server, toolCount] = [undefined, 0];
  for (const file of readdirSync(catalogs).filter((name) => name.endsWith('.json'))) {
    const { tools } = JSON.parse(readFileSync(join(catalogs, file), 'utf8'));
    if (!tools) continue;
    server = await vendor.serve({ tools });
    const { id } = await api.connect({ slug: `real${connections.length}`, url: server.url });
    connections.push(id);
    await api.post(`/agents/${agent.id}/grants`, { connection: id, tools: 'all' });
    for (const { agentName, inputSchema } of await api.list(`/connections/${id}/tools`)) {
      const json = JSON.stringify(argumentsFor(inputSchema));
      if (json) calls.push({ agentName, json });
    }
    toolCount += tools.length;
  }
  if (calls.length === 0) throw new Error(`There are no tools to call in ${catalogs}.`);
  await api.post(`/agents/${agent.id}/publish`);
  const bytes = calls.reduce((sum, { json }) => sum + json.length, 0) / calls.length;
  print(
    `Valid arguments, of ${figure(bytes)} B on average, for ${calls.length} of ${toolCount} tools on ${connections.length} connections.`,
  );

  let sent = 0;
  async function send(session) {
    const { agentName, json } = calls[sent++ % calls.length];
    const result = await session.call(agentName, json);
    if (result.isError || result.content[0].text !== json) throw wrong({ agentName, result });
  }
  const row = { clients: 32, send };
  const first = await sendMany(
    row,
    countersign.as('first use of each', agent),
    vendor,
    calls.length,
  );
  const runners = [countersign.as('later uses', agent), bareProxy.to('bare proxy', server)];
  printRates([first, ...(await measureRow(row, runners, bench))]);
  // Their background listings would weigh on the scenarios that follow.
  for (const id of connections) await api.delete(`/connections/${id}`);
}
