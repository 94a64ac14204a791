import { startCountersign } from '../support/countersign.js';
import { sql } from '../support/database.js';
import { eventually } from '../support/eventually.js';
import { newWorkspace, operatorOf, outcome } from './support.js';

let node, brief, anyone;

beforeAll(async () => {
  node = await startCountersign();
  brief = await startCountersign({ ...node.settings, INVITATION_SECONDS: 1 });
  anyone = node.owner.as();
});
afterAll(() => Promise.all([node.stop(), brief.stop()]));

const ada = { email: 'ada@example.com', name: 'Ada', role: 'member' };
const accept = (invitation) => outcome(anyone, 'POST', '/invitations/accept', { invitation });

describe('workspaces', () => {
  it('start with an owner and a plan with no limits', async () => {
    const owner = await newWorkspace(node);
    const plan = {
      name: 'default',
      mcp: true,
      connections: null,
      agents: null,
      callsPerMonth: null,
    };
    const workspace = { id: owner.workspace, name: 'Acme', plan };
    expect(await owner.get('/me')).toMatchObject({ name: 'Olive', role: 'owner', workspace });
    expect(await operatorOf(node).list('/workspaces')).toContainEqual(workspace);
  });

  it('get a new plan whole', async () => {
    const owner = await newWorkspace(node, { plan: { name: 'Trial', agents: 1, mcp: false } });
    expect((await owner.get('/me')).workspace.plan).toMatchObject({ agents: 1, mcp: false });
    await operatorOf(brief).put(`/workspaces/${owner.workspace}/plan`, {
      name: 'Team',
      connections: 5,
    });
    expect((await owner.get('/me')).workspace.plan).toEqual({
      name: 'Team',
      mcp: true,
      connections: 5,
      agents: null,
      callsPerMonth: null,
    });
  });

  it('are not made by setting a plan', async () => {
    const path = `/workspaces/${crypto.randomUUID()}/plan`;
    expect(await outcome(operatorOf(node), 'PUT', path, { name: 'Team' })).toBe(
      '404 workspace_unknown',
    );
  });
});

describe('invitations', () => {
  it('work once, even when accepted on two nodes together', async () => {
    const owner = await newWorkspace(node);
    const { invitation } = await owner.post('/members', ada);
    expect(await outcome(anyone.as(invitation), 'GET', '/me')).toBe('401 unauthenticated');
    const outcomes = await Promise.all(
      [node, brief, node, brief].map((one) =>
        outcome(one.owner.as(), 'POST', '/invitations/accept', { invitation }),
      ),
    );
    expect(outcomes.sort()).toEqual(['200', ...Array(3).fill('401 invitation_invalid')]);
  });

  it('survive being pasted with a line end', async () => {
    const { invitation } = await (await newWorkspace(node)).post('/members', ada);
    expect(await accept(` ${invitation}\r\n`)).toBe('200');
  });

  it('expire, and are replaced by inviting again', async () => {
    const owner = await newWorkspace(node);
    const first = await brief.owner.as(owner.token).post('/members', ada);
    await eventually(() =>
      expect(Date.now()).toBeGreaterThan(Date.parse(first.invitationExpiresAt)),
    );
    expect(await accept(first.invitation)).toBe('401 invitation_invalid');
    const [second, third] = [await owner.post('/members', ada), await owner.post('/members', ada)];
    expect(await accept(second.invitation)).toBe('401 invitation_invalid');
    expect(await accept(third.invitation)).toBe('200');
  });

  it('are not API tokens, nor the reverse', async () => {
    expect(await accept((await newWorkspace(node)).token)).toBe('401 invitation_invalid');
    expect(await accept('nonsense')).toBe('401 invitation_invalid');
  });

  it('make one member of one address, whatever its case and on any node', async () => {
    const owner = await newWorkspace(node);
    await Promise.all(
      [node, brief].flatMap((one) =>
        [ada.email, 'ADA@example.com'].map((email) =>
          one.owner.as(owner.token).post('/members', { ...ada, email }),
        ),
      ),
    );
    expect(await owner.list('/members')).toHaveLength(2);
  });

  it('change nothing about a member when refused', async () => {
    const owner = await newWorkspace(node);
    const member = await owner.invite('member', ada.email);
    expect(await outcome(owner, 'POST', '/members', ada)).toBe('409 member_exists');
    expect((await member.get('/me')).name).toBe('member');
  });

  it('give a former member a new identity', async () => {
    const owner = await newWorkspace(node);
    const before = await owner.invite('member', ada.email);
    await owner.delete(`/members/${before.id}`);
    expect((await owner.invite('member', ada.email)).id).not.toBe(before.id);
    expect(await outcome(before, 'GET', '/me')).toBe('401 unauthenticated');
  });
});

describe('members', () => {
  it('keep their last owner', async () => {
    const owner = await newWorkspace(node);
    const self = `/members/${owner.id}`;
    await owner.post('/members', { ...ada, role: 'owner' });
    expect(await outcome(owner, 'DELETE', self)).toBe('409 last_owner');
    expect(await outcome(owner, 'PATCH', self, { role: 'admin' })).toBe('409 last_owner');
    await owner.invite('owner');
    expect(await outcome(owner, 'DELETE', self)).toBe('204');
  });

  it('vouch for a visitor only while they own the agent', async () => {
    const owner = await newWorkspace(node);
    const member = await owner.invite('member');
    const { id } = await member.post('/agents', { name: 'Help' });
    const passOf = async (body) =>
      anyone.as((await member.post(`/agents/${id}/passes`, body)).token);
    const passes = [await passOf({ visitor: { id: 'customer-7' } }), await passOf({})];
    const statuses = () =>
      Promise.all(passes.map(async (pass) => (await pass.request('GET', '/calls')).status));
    expect(await statuses()).toEqual([200, 200]);
    await owner.patch(`/agents/${id}`, { owners: [] });
    expect(await statuses()).toEqual([401, 200]);
  });

  it('can step down to a role that sees no other member', async () => {
    const admin = await (await newWorkspace(node)).invite('admin');
    expect(await admin.patch(`/members/${admin.id}`, { role: 'member' })).toMatchObject({
      role: 'member',
    });
  });

  it("resolve each other's names, of former members too, and nothing else", async () => {
    const [owner, stranger] = [await newWorkspace(node), await newWorkspace(node)];
    const [member, former] = [await owner.invite('member'), await owner.invite('auditor')];
    await owner.delete(`/members/${former.id}`);
    expect(await member.list('/member-names')).toEqual([
      { id: owner.id, name: 'Olive' },
      { id: member.id, name: 'member' },
    ]);
    expect(await member.list(`/member-names?ids=${former.id},${stranger.id},%00`)).toEqual([
      { id: stranger.id, name: null },
      { id: former.id, name: 'auditor' },
    ]);
  });

  it('change their name, but not their address', async () => {
    const member = await node.owner.invite('member');
    const renamed = await member.patch('/me', { name: 'Zoë', email: member.email });
    expect(renamed).toMatchObject({ name: 'Zoë', email: member.email });
    expect(await outcome(member, 'PATCH', '/me', { email: 'ceo@example.com' })).toBe(
      '403 forbidden',
    );
  });

  it('let the first owner set a free address, once', async () => {
    const { email } = await node.owner.invite('member');
    const set = (address) => outcome(node.owner, 'PATCH', '/me', { email: address });
    expect(await set(email)).toBe('409 email_in_use');
    expect(await set(ada.email)).toBe('200');
    expect(await set('other@example.com')).toBe('403 forbidden');
    expect(await outcome(node.owner, 'POST', '/members', ada)).toBe('409 member_exists');
  });

  it('leave no name, address or secret readable in the database', async () => {
    const { invitation } = await node.owner.post('/members', {
      email: 'quentin@example.com',
      name: 'Quentin',
      role: 'member',
    });
    const { token } = await anyone.post('/invitations/accept', { invitation });
    const rows = await sql(
      node.settings.DATABASE_URL,
      'select to_json(events) as row from events union all select to_json(secrets) from secrets',
    );
    const stored = JSON.stringify(rows).replace(/\\\\x(\w+)/g, (_, hex) =>
      Buffer.from(hex, 'hex').toString('latin1'),
    );
    expect(stored).toContain('"role":"member"');
    for (const text of ['uentin', invitation.slice(-48), token.slice(-48)])
      expect(stored).not.toContain(text);
  });
});

describe('tokens', () => {
  it('expire no later than the token that made them', async () => {
    const owner = await newWorkspace(node);
    const { token, expiresAt } = await owner.post('/tokens', { expiresInSeconds: 600 });
    const passing = owner.as(token);
    const service = await passing.post('/service-accounts', { name: 'CI', role: 'admin' });
    for (const body of [{}, { expiresInSeconds: 6000 }, { member: service.id }])
      expect(await passing.post('/tokens', body)).toMatchObject({ expiresAt });
    expect(await owner.list(`/tokens?member=${service.id}`)).toMatchObject([
      { expiresAt },
      { expiresAt },
    ]);
    const shorter = await passing.post('/tokens', { expiresInSeconds: 60 });
    expect(Date.parse(shorter.expiresAt)).toBeLessThan(Date.parse(expiresAt));
    expect((await owner.post('/tokens')).expiresAt).toBeNull();
  });

  it('pass their expiry to keys, passes and invitations, unless asked to be outlasted', async () => {
    const owner = await newWorkspace(node);
    const { token, expiresAt } = await owner.post('/tokens', { expiresInSeconds: 600 });
    const passing = owner.as(token);
    const agent = `/agents/${(await owner.post('/agents', { name: 'Support' })).id}`;
    expect(await passing.post(`${agent}/keys`)).toMatchObject({ expiresAt });
    expect(await owner.list(`${agent}/keys`)).toMatchObject([{ expiresAt }]);
    for (const body of [{}, { visitor: { id: 'v' } }])
      expect(await passing.post(`${agent}/passes`, body)).toMatchObject({ expiresAt });
    expect(await passing.post('/members', ada)).toMatchObject({ invitationExpiresAt: expiresAt });

    const outlastToken = true;
    expect((await passing.post(`${agent}/keys`, { outlastToken })).expiresAt).toBeNull();
    const { invitationExpiresAt } = await passing.post('/members', { ...ada, outlastToken });
    expect(Date.parse(invitationExpiresAt)).toBeGreaterThan(Date.now() + 6 * 86_400_000);
    const { id } = await owner.post('/agents', { name: 'Mine', kind: 'assistant' });
    const keys = `/agents/${id}/keys`;
    expect(await outcome(passing, 'POST', keys, { outlastToken })).toBe('403 forbidden');
    expect(await passing.post(keys)).toMatchObject({ expiresAt });
  });

  it('take a key that is in use with them when they expire', async () => {
    const owner = await newWorkspace(node);
    const { id } = await owner.post('/agents', { name: 'Support' });
    const { token } = await owner.post('/tokens', { expiresInSeconds: 2 });
    const { key } = await owner.as(token).post(`/agents/${id}/keys`);
    const ping = async () => {
      const body = { jsonrpc: '2.0', id: 1, method: 'ping' };
      const reply = await fetch(`${node.url}/mcp`, {
        method: 'POST',
        headers: {
          authorization: `Bearer ${key}`,
          'content-type': 'application/json',
          accept: 'application/json, text/event-stream',
        },
        body: JSON.stringify(body),
      });
      return reply.status;
    };
    expect(await ping()).toBe(200);
    await eventually(async () => expect(await ping()).toBe(401));
  });

  it('are listed without their secrets, and revoked on every node at once', async () => {
    const owner = await newWorkspace(node);
    const { token, ...made } = await owner.post('/tokens', { name: 'Laptop' });
    const elsewhere = brief.owner.as(token);
    expect(await elsewhere.list('/tokens')).toEqual([
      expect.objectContaining({ name: 'First token', current: false }),
      { ...made, current: true },
    ]);
    await owner.delete(`/tokens/${made.id}`);
    expect(await outcome(elsewhere, 'GET', '/me')).toBe('401 unauthenticated');
  });

  it('expire', async () => {
    const owner = await newWorkspace(node);
    const { token } = await owner.post('/tokens', { expiresInSeconds: 1 });
    await eventually(async () =>
      expect(await outcome(owner.as(token), 'GET', '/me')).toBe('401 unauthenticated'),
    );
    expect(await owner.list('/tokens')).toHaveLength(1);
  });

  it('are limited for each member', async () => {
    const owner = await newWorkspace(node);
    const outcomes = await Promise.all(
      Array.from({ length: 100 }, () => outcome(owner, 'POST', '/tokens', {})),
    );
    expect(outcomes.filter((one) => one !== '201')).toEqual(['409 too_many_tokens']);
  });

  it('are made for service accounts, and never for another person', async () => {
    const owner = await newWorkspace(node);
    const service = await owner.post('/service-accounts', { name: 'CI', role: 'admin' });
    const { token } = await owner.post('/tokens', { member: service.id });
    for (const secret of [service.token, token])
      expect(await owner.as(secret).get('/me')).toMatchObject({ name: 'CI', kind: 'service' });
    expect(await outcome(owner.as(token), 'PATCH', '/me', { email: ada.email })).toBe(
      '403 forbidden',
    );
    const { id: member } = await owner.invite('member');
    expect(await outcome(owner, 'POST', '/tokens', { member })).toBe('403 forbidden');
  });
});

describe('roles', () => {
  it('are made of permissions, and a change applies at once', async () => {
    const owner = await newWorkspace(node);
    const role = { name: 'recruiter', permissions: ['members.manage', 'agents.create'] };
    await owner.post('/roles', role);
    expect(await outcome(owner, 'POST', '/roles', role)).toBe('409 role_exists');
    const recruiter = brief.owner.as((await owner.invite('recruiter')).token);
    expect(await outcome(recruiter, 'POST', '/members', ada)).toBe('201');
    await owner.patch('/roles/recruiter', { permissions: [] });
    expect(await outcome(recruiter, 'POST', '/members', ada)).toBe('403 forbidden');
    expect(await outcome(owner, 'DELETE', '/roles/recruiter')).toBe('409 role_in_use');
  });

  it('are never given by someone who holds less', async () => {
    const owner = await newWorkspace(node);
    const admin = await owner.invite('admin');
    const attempts = [
      ['POST', '/members', { ...ada, role: 'owner' }],
      ['POST', '/service-accounts', { name: 'CI', role: 'owner' }],
      ['PATCH', `/members/${admin.id}`, { role: 'owner' }],
      ['PATCH', `/members/${owner.id}`, { role: 'member' }],
      ['DELETE', `/members/${owner.id}`],
      ['DELETE', `/tokens/${(await owner.list('/tokens'))[0].id}`],
      ['POST', '/roles', { name: 'crown', permissions: ['workspace.own'] }],
    ];
    for (const attempt of attempts)
      expect([attempt, await outcome(admin, ...attempt)]).toEqual([attempt, '403 forbidden']);
  });

  it('that are built in are fixed, and hold the listed permissions', async () => {
    const names = (await node.owner.list('/permissions')).map(({ name }) => name);
    expect((await node.owner.get('/roles/owner')).permissions.toSorted()).toEqual(names);
    expect(await outcome(node.owner, 'PATCH', '/roles/member', { permissions: names })).toBe(
      '409 role_built_in',
    );
  });
});
