import { shareLookups } from './routine.js';

it('shares a look-up only with those who asked before it started', async () => {
  const asked = [];
  let version = 0;
  const find = shareLookups(async (keys) => {
    asked.push(keys);
    const seen = ++version;
    await new Promise(setImmediate);
    if (keys.includes('broken')) throw new Error('broken');
    return new Map(keys.filter((key) => key !== 'none').map((key) => [key, `${key}${seen}`]));
  });
  const first = [find('a'), find('a'), find('none')];
  await Promise.resolve();
  const second = [find('a'), find('b')];
  expect(await Promise.all([...first, ...second])).toEqual(['a1', 'a1', undefined, 'a2', 'b2']);
  expect(asked).toEqual([
    ['a', 'none'],
    ['a', 'b'],
  ]);
  await expect(find('broken')).rejects.toThrow('broken');
  expect(await find('a')).toBe('a4');
});
