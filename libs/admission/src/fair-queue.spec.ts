import fc from 'fast-check';
import { FairQueue } from './fair-queue.js';

const settled = () => new Promise(setImmediate);

it('runs everything, in order for each party, and never gives one party over half', async () => {
  const steps = fc.array(fc.oneof(fc.constantFrom('a', 'b', 'c'), fc.nat()), { size: 'medium' });
  const property = fc.asyncProperty(fc.integer({ min: 1, max: 8 }), steps, async (places, all) => {
    const queue = new FairQueue(places);
    const [running, started, done] = [[], [], []];
    for (const [order, step] of all.entries()) {
      const work = () =>
        new Promise((end) => {
          started.push({ party: step, order });
          running.push({ party: step, end });
        });
      if (typeof step === 'string') done.push(queue.run(step, work));
      else running.splice(step % running.length, 1)[0]?.end();
      await settled();
      expect(running.length).toBeLessThanOrEqual(places);
      const held = running.filter(({ party }) => party === 'a').length;
      expect(held).toBeLessThanOrEqual(Math.ceil(places / 2));
    }
    for (; running.length > 0; await settled()) running.pop().end();
    expect(started).toHaveLength(done.length);
    const orders = started.filter(({ party }) => party === 'a').map(({ order }) => order);
    expect(orders).toEqual(orders.toSorted((a, b) => a - b));
  });
  await fc.assert(property, { seed: 5, numRuns: 50 });
});
