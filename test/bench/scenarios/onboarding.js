import { figure, printVerdict } from '../report.js';
import { median, nowMs } from '../statistics.js';

const [few, many] = [500, 5000];
const targetRatio = 12;

export const title = `Connect, confirm, grant and publish ${many} tools, against ${few}`;

export async function measure({ countersign: { api }, vendor, turns }) {
  let editions = 0;

  async function onboard(size) {
    const name = `edition${++editions}`;
    const { url } = await vendor.serve({ size, edition: name });
    const start = nowMs();
    const connection = await api.connect({ slug: name, url });
    const agent = await api.publishAgent(connection, { name });
    const elapsedMs = nowMs() - start;

    const { tools } = await api.get(`/agents/${agent.id}/policy`);
    const running = tools.filter((tool) => tool.review === 'run').length;
    // All but the one write.
    if (running !== size - 1) throw new Error(`${running} of ${size} published tools run at once.`);
    // Its background listings would weigh on the scenarios that follow.
    await api.delete(`/connections/${connection.id}`);
    return elapsedMs;
  }

  await onboard(few);
  const [fewTurns, manyTurns] = [[], []];
  for (let turn = 0; turn < turns; turn++) {
    fewTurns.push(await onboard(few));
    manyTurns.push(await onboard(many));
  }
  const [fewMs, manyMs] = [median(fewTurns), median(manyTurns)];
  const ratio = manyMs / fewMs;
  printVerdict(
    `${figure(manyMs)} ms against ${figure(fewMs)} ms, ${figure(ratio, 1)}x`,
    `at most ${targetRatio}x`,
    ratio <= targetRatio,
  );
}
