import { randomBytes } from 'node:crypto';
import { startCountersign } from '../support/countersign.js';
import { createDatabase } from '../support/database.js';
import { cutLock, holdLog, lockWaits } from '../support/locks.js';
import { operatorOf, outcome } from './support.js';

let url, node;

/** Two nodes make the first workspace at once, because one of them has lost its lock. */
beforeAll(async () => {
  url = await createDatabase();
  const settings = {
    DATABASE_URL: url,
    MASTER_KEY: randomBytes(32).toString('base64'),
    OWNER_TOKEN: randomBytes(24).toString('hex'),
  };
  const log = await holdLog(url);
  const late = startCountersign(settings).catch(() => undefined);
  await lockWaits(url, 1);
  await cutLock(url, 'first-workspace');
  const next = startCountersign(settings);
  await lockWaits(url, 2);
  await log.end();
  await (await late)?.stop();
  node = await next;
});
afterAll(() => node.stop());

it('makes one first workspace, though its lock is lost', async () => {
  expect(await operatorOf(node).list('/workspaces')).toHaveLength(1);
  expect(await node.owner.get('/me')).toMatchObject({ role: 'owner' });
});

it('gives an address to nobody once its lock is lost', async () => {
  const { workspace } = await node.owner.get('/me');
  const ada = { email: 'ada@example.com', name: 'Ada', role: 'member' };
  const holders = async () =>
    (await node.owner.list('/members')).filter(({ email }) => email === ada.email);
  const log = await holdLog(url);
  const late = outcome(node.owner, 'POST', '/members', ada);
  await lockWaits(url, 1);
  await cutLock(url, `people/${workspace.id}`);
  await log.end();
  expect(await late).toMatch(/^5/);
  expect(await holders()).toEqual([]);
  const { id } = await node.owner.post('/members', ada);
  expect(await holders()).toMatchObject([{ id }]);
});
