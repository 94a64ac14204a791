import { createPostgresBackend, Queue, Worker } from 'bullmq';
import { eventually } from '../../support/eventually.js';
import { inParallel, range, sendMany } from '../load.js';
import { figure, print, printShare } from '../report.js';
import { heldCalls } from '../rows.js';
import { withCountersign } from '../runners/countersign.js';
import { nowMs } from '../statistics.js';

const targetRatio = 0.7;

export const title =
  'Approved calls through a worker, against empty jobs on the same BullMQ backend';

/** Each side empties a queue that is full beforehand. Its first fifth is the warm-up. */
export function measure(bench) {
  const count = Math.ceil(bench.waiting / 2);
  const warmup = Math.ceil(count / 5);
  const rateOf = (elapsedMs) => ((count - warmup) * 1000) / elapsedMs;
  async function compare(countersign) {
    const calls = rateOf(await runCalls(countersign, bench.vendor, count, warmup));
    const jobs = rateOf(await countersign.withDatabase((url) => runJobs(url, count, warmup)));
    print(`${figure(calls)} calls/s and ${figure(jobs)} empty jobs/s, of ${figure(count)} each`);
    printShare('Approved calls', calls, 'the rate of empty jobs', jobs, targetRatio);
  }
  return withCountersign(bench, compare, ['serve', '--no-worker']);
}

async function runCalls(countersign, vendor, count, warmup) {
  const { api, connection } = countersign;
  const agent = await api.publishAgent(connection, { name: 'reviewed', waitSeconds: 0 });
  await sendMany(heldCalls, countersign.as('reviewed', agent), vendor, count);
  await countersign.catchUp();
  const held = await api.list('/calls?status=waiting');
  await inParallel(held, 32, ({ id }) => api.post(`/calls/${id}/approve`));
  await countersign.catchUp();

  const before = (await vendor.stats()).calls;
  const arrivals = Promise.all([warmup, count].map((calls) => vendor.stats(before + calls)));
  const worker = await countersign.startWorker();
  const [warm, last] = await arrivals.finally(worker.stop);
  await eventually(async () => {
    const succeeded = await countersign.metric('calls_ended_total{status="succeeded"}');
    const counted = (await vendor.stats()).calls - before;
    if (succeeded !== count || counted !== count)
      throw new Error(`Of ${count} calls, ${succeeded} succeeded and the vendor had ${counted}.`);
  });
  return last.lastCallAtMs - warm.lastCallAtMs;
}

/** With the connection, job options and concurrency that Countersign gives its own queue. */
async function runJobs(connectionString, count, warmup) {
  const connection = {
    connectionString,
    options: '-c synchronous_commit=off',
    max: 6,
    migrate: true,
  };
  const queue = new Queue('empty', { connection }, createPostgresBackend);
  const opts = { removeOnComplete: true, removeOnFail: true };
  await queue.addBulk(range(count).map(() => ({ name: 'run', data: {}, opts })));
  await queue.close();

  const takenAtMs = [];
  let worker;
  await new Promise((resolve, reject) => {
    const take = async () => {
      if (takenAtMs.push(nowMs()) === count) resolve();
    };
    worker = new Worker('empty', take, { connection, concurrency: 200 }, createPostgresBackend);
    worker.on('error', reject);
  }).finally(() => worker.close());
  return takenAtMs.at(-1) - takenAtMs[warmup - 1];
}
