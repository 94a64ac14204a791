import { groupOf } from '../catalog.js';
import { inParallel, measureRow, range } from '../load.js';
import { figure, printRates } from '../report.js';
import { rows } from '../rows.js';
import { spreadOver } from '../sessions.js';

export const title = 'Small calls from many workspaces, against one';

export async function measure(bench) {
  const { countersign, vendor, workspaces } = bench;
  const { api, operator } = countersign;
  const { url } = await vendor.serve({ size: 20 });
  const agents = await inParallel(range(workspaces), 8, async (index) => {
    const owner = { email: `owner${index}@example.com`, name: 'Owner' };
    const { invitation } = await operator.post('/workspaces', { name: `Company ${index}`, owner });
    const own = api.as((await api.as().post('/invitations/accept', { invitation })).token);
    return own.publishAgent(await own.connect({ slug: 'v', url }, groupOf));
  });
  const name = `${figure(workspaces)} workspaces`;
  const runners = [
    countersign.as('1 workspace', agents[0]),
    { ...countersign, name, openSession: spreadOver(api.origin, agents) },
  ];
  printRates(await measureRow(rows.small, runners, bench));
}
