import { measureRow } from '../load.js';
import { printRates, printShare } from '../report.js';
import { rows } from '../rows.js';
import { nowMs } from '../statistics.js';

const [changesPerSecond, targetRatio] = [20, 0.8];
/** A longer gap between calls is another runner's turn, whose changes are not made up for. */
const gapMs = 500;

export const title = `Calls during ${changesPerSecond} policy changes a second`;

export async function measure(bench) {
  const { countersign } = bench;
  const { api, connection } = countersign;
  const { id } = await api.publishAgent(connection, { name: 'changing' });
  const changes = [];
  let dueMs = 0;

  /** Each gives a new name too, so that none is lost by arriving out of order. */
  function changeIfDue() {
    const now = nowMs();
    if (now < dueMs) return;
    dueMs = (now - dueMs > gapMs ? now : dueMs) + 1000 / changesPerSecond;
    const mode = changes.length % 2 ? 'supervised' : 'guarded';
    changes.push(api.request('PATCH', `/agents/${id}`, { mode, name: `Agent ${changes.length}` }));
  }

  async function openSession() {
    const session = await countersign.openSession();
    return { ...session, call: (tool, json) => (changeIfDue(), session.call(tool, json)) };
  }

  const runners = [countersign, { ...countersign, name: 'during changes', openSession }];
  const [quiet, changing] = printRates(await measureRow(rows.small, runners, bench));
  const refused = (await Promise.all(changes)).find(({ status }) => status !== 200);
  if (refused) throw new Error(`A change was refused: ${refused.text}`);
  const what = `Through ${changes.length} changes`;
  printShare(what, changing.rate, 'the quiet rate', quiet.rate, targetRatio);
}
