import { ResultBudget } from './result-budget.js';

const MB = 1_000_000;
const woken = () => new Promise(setImmediate);

function arrive(budget, vendor, bytes) {
  const intake = budget.open(vendor, { pause() {}, resume() {} });
  budget.grow(intake, bytes);
  return intake;
}

it('lets one result each of two vendors pass the budget, and wakes the rest in turn', async () => {
  const budget = new ResultBudget(MB);
  const intakes = [...'aabc'].map((vendor) => arrive(budget, vendor, 2 * MB));
  const paused = () => intakes.map(({ isPaused }) => isPaused);
  expect(paused()).toEqual([false, true, false, true]);

  budget.close(intakes[0]);
  budget.hold(2 * MB);
  await woken();
  expect(paused()).toEqual([false, true, false, true]);

  budget.release(2 * MB);
  await woken();
  expect(paused()).toEqual([false, false, false, true]);
});
