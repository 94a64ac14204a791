import { isOutage } from './outage.js';

it.each([
  [true, { code: 'ENOENT', syscall: 'connect' }],
  [true, { code: 'ECONNRESET', syscall: 'read' }],
  [true, { code: '57P01' }],
  [true, { message: 'Connection terminated unexpectedly' }],
  [false, { code: 'ENOSPC', syscall: 'write' }],
  [false, { code: 'EISDIR', syscall: 'read' }],
  [false, { code: '23505' }],
  [false, undefined],
])('is %s of %j', (expected, error) => {
  expect(isOutage(error)).toBe(expected);
});
