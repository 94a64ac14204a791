import { NOON, refusalOf, shop } from '../../test/world.js';
import { approveCall, decideAgain, evolveCall, expiryOf } from '../index.js';

const HOUR_MS = 3_600_000;
const later = (hours) => new Date(NOON.getTime() + hours * HOUR_MS);

/** A refund that waits since noon. */
function heldIn(world, person) {
  const facts = { arguments: '{"amount": 2000}', now: NOON };
  const decision = world.review('refund', { person, facts });
  const expiresAt = expiryOf(decision, NOON, 72 * HOUR_MS).toISOString();
  const request = { agent: 'bot', tool: 'shop__refund', connection: 'shop', fingerprint: 'v1' };
  const data = { ...request, person, decision, expiresAt };
  const call = evolveCall('call', undefined, { type: 'CallRequested', data, at: NOON });
  const take = (events) => {
    for (const event of events) evolveCall('call', call, { ...event, at: NOON });
    return call.status;
  };
  const approve = (who) =>
    refusalOf(() => take(approveCall(call, world.author(who))))?.code ?? call.status;
  const again = (now = NOON) =>
    take(decideAgain(world.workspace, call, now, 72 * HOUR_MS, facts).events);
  return { call, approve, again };
}

describe('approving', () => {
  it('takes different people, and never the one for whom the call is made', () => {
    const world = shop();
    world.rule({ effect: 'hold', approvals: 2 });
    const { approve } = heldIn(world, { id: 'owner', kind: 'member', has: [] });
    expect(['owner', 'member', 'admin', 'admin', 'approver'].map(approve)).toEqual([
      'own_call',
      'forbidden',
      'waiting',
      'already_decided',
      'approved',
    ]);
  });

  const withRobots = () => {
    const world = shop();
    const token = (holder, hash = holder) => ({ id: hash, kind: 'token', holder, hash });
    const add = (who, member) =>
      world.as(who, 'AddMember', {
        member,
        kind: 'service',
        role: 'admin',
        credential: token(member),
      });
    add('admin', 'robot');
    add('admin', 'twin');
    add('robot', 'offspring');
    add('owner', 'stranger');
    add('owner', 'borrowed');
    world.admin('IssueToken', { token: token('borrowed', 'second'), now: NOON });
    return world;
  };

  it.each([
    ['robot', 'admin', 'own_call'],
    ['offspring', 'admin', 'own_call'],
    ['borrowed', 'admin', 'own_call'],
    ['admin', 'robot', 'own_call'],
    ['stranger', 'admin', 'approved'],
  ])('by %s, of a call for %s, follows who made the tokens', (approver, id, outcome) => {
    const { approve } = heldIn(withRobots(), { id, kind: 'member', has: [] });
    expect(approve(approver)).toBe(outcome);
  });

  it('counts a person and their service accounts once', () => {
    const world = withRobots();
    world.rule({ effect: 'hold', approvals: 2 });
    expect(['robot', 'admin', 'twin', 'stranger'].map(heldIn(world).approve)).toEqual([
      'waiting',
      'already_decided',
      'already_decided',
      'approved',
    ]);
  });

  it('meets every rule that holds the call', () => {
    const world = shop();
    world.join('second', 'admin');
    world.rule({ effect: 'hold', approvals: 2 });
    world.rule({ effect: 'hold', role: 'approver' });
    expect(['admin', 'second', 'approver'].map(heldIn(world).approve)).toEqual([
      'waiting',
      'role_required',
      'approved',
    ]);
  });
});

describe('a call that has not been sent', () => {
  it.each([
    [
      'not_granted',
      (world) => world.admin('RevokeTools', { agent: 'bot', connection: 'shop', tools: 'all' }),
    ],
    ['tool_changed', (world) => world.list({ refund: 'v2' })],
    ['rule_denies', (world) => world.rule({ effect: 'deny', when: 'args.amount > 1000' })],
    ['stopped', (world) => world.admin('StopCalls', { stop: 'stop', reason: 'digest' })],
  ])('is cancelled as %s, even once approved', (reason, change) => {
    const world = shop();
    const { call, approve, again } = heldIn(world);
    approve('admin');
    change(world);
    expect([again(), call.reason]).toEqual(['cancelled', reason]);
  });

  it.each([{ approvals: 2 }, { role: 'approver' }])(
    'waits again for a new rule with %j',
    (terms) => {
      const world = shop();
      const { approve, again } = heldIn(world);
      expect(approve('admin')).toBe('approved');
      world.rule({ effect: 'hold', ...terms });
      expect([again(), approve('approver'), again()]).toEqual(['waiting', 'approved', 'approved']);
    },
  );

  it.each([
    ['RemoveMember', {}],
    ['ChangeRole', { role: 'member' }],
  ])('loses an approval after %s', (type, fields) => {
    const world = shop();
    for (const member of ['second', 'third']) world.join(member, 'approver');
    world.rule({ effect: 'hold', approvals: 2, role: 'approver' });
    const { call, approve, again } = heldIn(world);
    approve('approver');
    world.admin(type, { member: 'approver', ...fields });
    expect([again(), approve('second'), approve('third'), again()]).toEqual([
      'waiting',
      'waiting',
      'approved',
      'approved',
    ]);
    expect(call.approvers).toEqual(['second', 'third']);
  });

  it('waits again without its only approver, even under a looser policy', () => {
    const world = shop();
    const { approve, again } = heldIn(world);
    approve('approver');
    world.rule({ effect: 'allow' });
    world.publish();
    world.admin('RemoveMember', { member: 'approver' });
    expect([again(), approve('admin'), again()]).toEqual(['waiting', 'approved', 'approved']);
  });

  it('is not released by a looser policy', () => {
    const world = shop();
    const rule = world.rule({ effect: 'hold', approvals: 2 });
    const { approve, again } = heldIn(world);
    world.admin('RemoveRule', { rule });
    world.rule({ effect: 'allow' });
    world.publish();
    expect([again(), approve('admin')]).toEqual(['waiting', 'waiting']);
  });

  it("takes a new rule's shorter expiry, once", () => {
    const world = shop();
    const { call, again } = heldIn(world);
    world.rule({ effect: 'hold', expirySeconds: 7200 });
    expect([again(later(1)), again(later(2))]).toEqual(['waiting', 'waiting']);
    expect(call.expiresAt).toEqual(later(3));
    expect(again(later(3))).toBe('expired');
  });

  it.each([
    [{ member: 720 }, 72],
    [{ member: 2 }, 2],
    [{ admin: 720 }, 720],
    [{ admin: 100, member: 720 }, 100],
  ])('waits past the usual expiry only on the word of an admin: %j', (rules, expected) => {
    const world = shop();
    for (const [who, hours] of Object.entries(rules))
      world.rule({ agent: 'bot', effect: 'hold', expirySeconds: hours * 3600 }, who);
    expect(heldIn(world).call.expiresAt).toEqual(later(expected));
  });

  it('keeps its expiry when a new rule asks for more', () => {
    const world = shop();
    world.rule({ effect: 'hold', expirySeconds: 7200 });
    const { call, again } = heldIn(world);
    world.rule({ effect: 'hold', approvals: 2 });
    again(later(1));
    expect([call.needs.approvals, call.expiresAt]).toEqual([2, later(2)]);
  });

  it('may wait through hours in which it could not be sent', () => {
    const world = shop();
    world.rule({ effect: 'deny', when: 'now.getHours() >= 18' });
    const { approve, again } = heldIn(world);
    expect([again(later(7)), approve('admin'), again(later(7))]).toEqual([
      'waiting',
      'approved',
      'cancelled',
    ]);
  });
});
