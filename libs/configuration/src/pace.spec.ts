import { jest } from '@jest/globals';
import { newPace } from './pace.js';

afterEach(() => jest.restoreAllMocks());

it('lets other work in once a slice is used up, and no sooner', async () => {
  const clock = jest.spyOn(performance, 'now').mockReturnValue(0);
  const pace = newPace();
  async function letsOthersInAt(ms) {
    let hasRun = false;
    const other = setImmediate(() => (hasRun = true));
    clock.mockReturnValue(ms);
    await pace();
    clearImmediate(other);
    return hasRun;
  }
  expect(await letsOthersInAt(19)).toBe(false);
  expect(await letsOthersInAt(20)).toBe(true);
  expect(await letsOthersInAt(39)).toBe(false);
  expect(await letsOthersInAt(40)).toBe(true);
});
