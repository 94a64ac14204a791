import { runCountersign, startCountersign } from '../support/countersign.js';
import { newWorkspace, outcome } from './support.js';

let node;

beforeAll(async () => {
  node = await startCountersign();
});
afterAll(() => node.stop());

const recover = (...args) => runCountersign(['recover-owner', ...args], node.settings);
const holder = async (...args) => node.owner.as((await recover(...args)).stdout.trim()).get('/me');

it('recovers the only owner', async () => {
  expect(await holder()).toMatchObject({ id: (await node.owner.get('/me')).id, role: 'owner' });
});

it("does not bring back a removed owner's OWNER_TOKEN on a restart, but takes in a new one", async () => {
  const heir = await node.owner.invite('owner');
  await heir.delete(`/members/${(await node.owner.get('/me')).id}`);
  await node.stop();
  await node.start();
  expect(await outcome(node.owner, 'GET', '/me')).toBe('401 unauthenticated');
  expect(node.output).toContain('COUNTERSIGN_OWNER_TOKEN has been revoked');
  await node.stop();
  node.settings.OWNER_TOKEN = 'a new value of thirty-two characters';
  await node.start();
  expect((await node.owner.get('/me')).id).toBe(heir.id);
});

describe('with several workspaces', () => {
  let owner;
  beforeEach(async () => {
    owner = await newWorkspace(node);
  });

  it('asks when there is a choice', async () => {
    const second = await owner.invite('owner');
    expect(await recover()).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining(`${owner.workspace}  Acme`),
    });
    expect(await recover('--workspace', owner.workspace)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(second.email),
    });
  });

  it('appoints a member or a newcomer', async () => {
    const { id, email } = await owner.invite('member');
    expect(
      await holder('--workspace', owner.workspace, '--email', email.toUpperCase()),
    ).toMatchObject({ id, role: 'owner' });
    expect(
      await holder('--workspace', owner.workspace, '--email', 'new@example.com'),
    ).toMatchObject({
      email: 'new@example.com',
      role: 'owner',
      status: 'active',
    });
    expect(await recover('--workspace', owner.workspace, '--email', 'new')).toMatchObject({
      code: 1,
      stderr: 'email must be one email address.\n',
    });
  });
});
