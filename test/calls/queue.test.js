import { CallQueue } from '#calls';
import { Database } from '#database';
import { newId, Settings } from '#runtime';
import { createDatabase } from '../support/database.js';
import { eventually } from '../support/eventually.js';

const workspace = newId();
let database, queue;
beforeAll(async () => {
  database = await Database.open(await createDatabase(), []);
  queue = new CallQueue(database, undefined, Settings.read({}));
});
afterAll(async () => {
  await queue.onApplicationShutdown();
  await database.close();
});

const jobSizes = async () =>
  (await database.query('select data from bullmq.job'))
    .map(({ data }) => data.length)
    .sort((a, b) => a - b);

it('shares jobs between calls, and runs each call whatever becomes of its neighbours', async () => {
  const ids = Array.from({ length: 70 }, newId);
  for (const id of ids) queue.add({ workspace, id });
  await eventually(async () => expect(await jobSizes()).toEqual([6, 32, 32]));
  for (let sweeps = 0; sweeps < 2; sweeps++) {
    queue.addAgain({ workspace, id: ids[0] });
    await eventually(async () => expect(await jobSizes()).toEqual([1, 6, 32, 32]));
  }

  const taken = [];
  const stop = await queue.consume(async ({ id }) => {
    if (taken.push(id) === 1) throw new Error('The first call fails.');
  });
  await eventually(async () => expect(await jobSizes()).toEqual([])).finally(stop);
  expect([taken.length, new Set(taken)]).toEqual([71, new Set(ids)]);
});
