import { inParallel, measureRow, sendMany } from '../load.js';
import { printRates, printShare } from '../report.js';
import { rows } from '../rows.js';
import { withCountersign } from '../runners/countersign.js';
import { spreadOver } from '../sessions.js';
import { growWorkspace } from './large-workspace.js';

const targetRatio = 0.9;

export const title = 'Small calls in a large workspace on the long log, against a new small one';

export async function measure(bench) {
  const { countersign, vendor } = bench;
  const { api } = countersign;
  const tools = await growWorkspace(bench);
  const agents = (await api.list('/agents')).filter(({ name }) => tools.has(name));
  const callers = await inParallel(agents, 8, async ({ id, name }) => ({
    key: (await api.post(`/agents/${id}/keys`)).key,
    tool: tools.get(name),
  }));
  const one = { ...countersign, name: 'Large, one agent calls' };
  const all = {
    ...one,
    name: 'Large, all agents call',
    openSession: spreadOver(api.origin, callers),
  };
  // A tool's first use compiles its schema, which is no part of the steady rate.
  await sendMany(rows.small, all, vendor, callers.length * 2);

  // Both nodes have only just started.
  const warmupSeconds = bench.warmupSeconds * 2;
  const [small, ...large] = await withCountersign(bench, (fresh) =>
    measureRow(rows.small, [{ ...fresh, name: 'Small' }, one, all], { ...bench, warmupSeconds }),
  ).then(printRates);
  for (const { runner, rate } of large)
    printShare(runner.name, rate, "the small workspace's rate", small.rate, targetRatio);
}
