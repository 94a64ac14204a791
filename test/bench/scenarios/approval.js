import { setTimeout as sleep } from 'node:timers/promises';
import { writeTool } from '../catalog.js';
import { figure, printVerdict } from '../report.js';
import { median, nowMs, percentile } from '../statistics.js';

const targetMs = 25;

export const title = 'From sending an approval to the arrival of the call at the vendor';

export async function measure({ countersign, vendor, warmupSeconds, turnSeconds }) {
  const { api, connection, prefix } = countersign;
  const { key } = await api.publishAgent(connection, { name: 'reviewed', waitSeconds: 0 });
  let { calls } = await vendor.stats();

  async function approveOne() {
    const args = { reference: `ref-${++calls}`, text: 'Please review' };
    let call = await api.as(key).post('/calls', { tool: prefix + writeTool, arguments: args });
    if (call.status !== 'waiting') throw new Error(`A held call is ${call.status}.`);

    const approvedAtMs = nowMs();
    const [stats] = await Promise.all([vendor.stats(calls), api.post(`/calls/${call.id}/approve`)]);
    if (stats.calls !== calls) throw new Error(`${calls} calls were due, ${stats.calls} arrived.`);
    do {
      await sleep(5);
      call = await api.get(`/calls/${call.id}`);
    } while (call.status === 'running');
    if (call.status !== 'succeeded') throw new Error(`An approved call is ${call.status}.`);
    return stats.lastCallAtMs - approvedAtMs;
  }

  async function approveFor(seconds) {
    const end = nowMs() + seconds * 1000;
    const delaysMs = [await approveOne()];
    while (nowMs() < end) delaysMs.push(await approveOne());
    return delaysMs;
  }

  await approveFor(warmupSeconds);
  const delaysMs = await approveFor(turnSeconds * 2);
  const [medianMs, p99Ms] = [median(delaysMs), percentile(delaysMs, 99)];
  printVerdict(
    `Median ${figure(medianMs, 1)} ms, p99 ${figure(p99Ms, 1)} ms, of ${delaysMs.length} approvals`,
    `a median of ${targetMs} ms`,
    medianMs <= targetMs,
  );
}
