import { measureRow } from '../load.js';
import { printRates, printShare } from '../report.js';
import { rows } from '../rows.js';
import { openHttpSession } from '../sessions.js';

const targetRatio = 0.9;

export const title = "Calls with a visitor's pass and a bound argument";

export async function measure(bench) {
  const { countersign } = bench;
  const { api, connection } = countersign;
  const grant = { bind: { reference: 'id' } };
  const { id } = await api.publishAgent(connection, { name: 'bound' }, grant);
  async function openSession({ client }) {
    const { token } = await api.post(`/agents/${id}/passes`, { visitor: { id: `ref-${client}` } });
    return openHttpSession(api.origin, { key: token });
  }
  const runners = [countersign, { ...countersign, name: 'with passes', openSession }];
  const [plain, bound] = printRates(await measureRow(rows.small, runners, bench));
  printShare('With passes', bound.rate, 'the plain rate', plain.rate, targetRatio);
}
