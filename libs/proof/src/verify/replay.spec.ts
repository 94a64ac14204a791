import { Log } from '../../test/log.js';
import { IdSet } from './id-set.js';

const ada = { id: 'ada', kind: 'member', has: ['id'] };
const addRule = (log, terms) =>
  log.change('AddRule', { rule: 'r', terms: { tool: 'shop__*', ...terms } });

function submitPlan(log, tool = 'refund') {
  log.append('plan-p', 'PlanSubmitted', {
    agent: 'bot',
    steps: [{ tool: `shop__${tool}`, fingerprint: 'v1' }],
    needs: { approvals: 1, consent: false },
    seconds: 60,
    expiresAt: '2031-01-01T00:00:00Z',
  });
}

function approvePlan(log, tool?) {
  submitPlan(log, tool);
  log.append('plan-p', 'PlanApproved', { by: 'ada' }, 'member:ada');
}

function useStep(log) {
  const call = log.request('refund');
  log.append('plan-p', 'PlanStepUsed', { step: 0, call: call.slice('call-'.length) });
  return call;
}

function lose(log) {
  const call = log.start(log.request('stock'));
  log.append(call, 'CallFinished', { status: 'outcome_unknown', reason: 'node_lost' });
  return call;
}

const drawn = (log, call, by = 'ada') => log.approve(call, by, { plan: 'p' }, 'system');

// Each story ends with the event that is wrong.
const WRONGS = {
  'MemberRoleChanged by member:eve should have been refused': (log) =>
    log.append('policy-acme', 'MemberRoleChanged', { member: 'eve', role: 'admin' }, 'member:eve'),
  'ToolsConfirmed by member:ada should have been refused': (log) =>
    log.append('policy-acme', 'ToolsConfirmed', { connection: 'shop', tools: [] }, 'member:ada'),
  "change someone else's agent": (log) =>
    log.append('policy-acme', 'AgentPublished', { agent: 'bot', version: 2 }, 'member:eve'),
  'An agent never changes the policy': (log) =>
    log.append('policy-acme', 'RuleRemoved', { rule: 'r' }, 'agent:bot'),
  'ran without the review': (log) => log.start(log.request('refund')),
  'the policy gives': (log) =>
    log.request('refund', {}, { decision: { review: 'run', reason: 'mode_allows' } }),
  'is started twice': (log) => log.start(log.start(log.request('stock'))),
  'has CallStarted after it ended': (log) => log.start(log.run(log.request('stock'))),
  'has CallFinished after it ended': (log) => {
    const call = lose(log);
    log.append(call, 'CallResolved', { status: 'failed' }, 'member:ada');
    log.append(call, 'CallFinished', { status: 'succeeded' });
  },
  'is requested twice': (log) => {
    const call = log.run(log.request('stock'));
    log.append(call, 'CallRequested', log.entries.at(-3).data, 'agent:bot', 1);
  },
  'was never requested': (log) => log.start('call-ghost'),
  'has CallFinished while it is waiting': (log) =>
    log.append(log.request('refund'), 'CallFinished', { status: 'succeeded' }),
  'CallStarted after it ended': (log) => {
    const call = log.request('refund');
    log.append(call, 'CallDenied', { reason: 'denied' }, 'member:ada');
    log.start(call);
  },
  'under policy version 3': (log) => log.request('stock', {}, { policyVersion: 3 }),
  'is not for the tool as it was granted': (log) => {
    const call = log.approve(log.request('refund'), 'ada');
    log.change('RevokeTools', { agent: 'bot', connection: 'shop', tools: ['refund'] });
    log.start(call);
  },
  'the policy by then refused it': (log) => {
    const call = log.approve(log.request('refund'), 'ada');
    log.change('StopCalls', { stop: 's', reason: 'digest' });
    log.start(call);
  },
  'without the review that it needed': (log) => {
    const call = log.approve(log.request('refund'), 'ada');
    addRule(log, { effect: 'hold', approvals: 2 });
    log.start(call);
  },
  'held again with less review': (log) => {
    const needs = { approvals: 0, consent: false, code: false };
    log.append(log.request('refund'), 'CallHeldAgain', { needs, reason: 'mode_holds' });
  },
  'They were not a member': (log) => log.approve(log.request('refund'), 'mallory'),
  'the permission calls.review': (log) => log.approve(log.request('refund'), 'eve'),
  'Someone else recorded it': (log) => log.approve(log.request('refund'), 'ada', {}, 'agent:bot'),
  'They had another role': (log) => log.approve(log.request('refund'), 'ada', { role: 'owner' }),
  'a call made for them': (log) => log.approve(log.request('refund', {}, { person: ada }), 'ada'),
  'approved this call already': (log) => {
    addRule(log, { effect: 'hold', approvals: 2 });
    log.approve(log.approve(log.request('refund'), 'ada'), 'ada');
  },
  'not from the person for whom': (log) =>
    log.append(log.request('refund', {}, { person: ada }), 'CallConsented', {}, 'member:bob'),
  'approved no plan that this call used': (log) => {
    approvePlan(log);
    drawn(log, log.request('refund'));
  },
  'in the name of bob': (log) => {
    approvePlan(log);
    drawn(log, useStep(log), 'bob');
  },
  'used before it was approved': (log) => {
    submitPlan(log);
    useStep(log);
  },
  'is used twice': (log) => {
    approvePlan(log);
    useStep(log);
    useStep(log);
  },
  'for another call than it names': (log) => {
    approvePlan(log, 'stock');
    useStep(log);
  },
  'when it is not open': (log) => {
    approvePlan(log);
    log.append('plan-p', 'PlanDenied', {}, 'member:bob');
    useStep(log);
  },
  'A policy event is missing': (log) => log.append('policy-acme', 'RoleRemoved', {}, 'system', 99),
};

it.each(Object.entries(WRONGS))('catches a correctly signed log: %s', async (problem, story) => {
  const log = new Log();
  story(log);
  const line = log.entries.length + 1;
  expect(await log.verify()).toMatchObject({
    verdict: 'tampered',
    line,
    problem: expect.stringContaining(problem),
  });
});

it('accepts a quorum, a plan, and what follows the end of a call', async () => {
  const log = new Log();
  approvePlan(log);
  log.append(log.run(drawn(log, useStep(log))), 'CallRead', { parts: ['result'] }, 'member:owner');
  addRule(log, { effect: 'hold', approvals: 2, role: 'approver' });
  log.run(log.approve(log.approve(log.request('refund'), 'ada'), 'bob'));
  expect(await log.verify()).toMatchObject({ verdict: 'verified', callsStarted: 2 });
});

it('accepts the late answer to a call that was given up for lost', async () => {
  const log = new Log();
  log.append(lose(log), 'CallFinished', { status: 'succeeded' });
  expect(await log.verify()).toMatchObject({ verdict: 'verified', callsStarted: 1 });
});

it('believes a rule on the arguments only while the export lacks them, and says so', async () => {
  const log = new Log();
  addRule(log, { tool: 'shop__stock', effect: 'hold', when: 'args.count > 100' });
  log.request('refund');
  log.run(log.request('stock', { count: 1 }));
  const withArguments = () => log.verify(log.export({ withArguments: true }));
  expect(await log.verify()).toMatchObject({ decisions: 2, decisionsInPart: 1 });
  expect(await withArguments()).toMatchObject({ verdict: 'verified', decisionsInPart: 0 });

  log.request('stock', { count: 500 }, { decision: { review: 'run', reason: 'lookup' } });
  expect(await log.verify()).toMatchObject({ verdict: 'verified', decisionsInPart: 2 });
  expect((await withArguments()).problem).toMatch(/the policy gives.*rule_holds/);
});

it('catches arguments that the call was not made with, even from the holder of the key', async () => {
  const log = new Log();
  log.request('stock', { count: 1 }, { arguments: 'another digest' });
  expect((await log.verify(log.export({ withArguments: true }))).problem).toMatch(
    /arguments are not/,
  );
});

it('counts the calls that began before a range, and still lets none start twice', async () => {
  const log = new Log();
  const call = log.approve(log.request('refund'), 'ada');
  const start = log.seal();
  log.start(call);
  const report = await log.verify(log.export({ start }));
  expect(report).toMatchObject({ verdict: 'verified', earlierCalls: 1, callsStarted: 0 });
  log.start(call);
  expect((await log.verify(log.export({ start }))).problem).toMatch(/started twice/);
});

it('remembers many ids, and mistakes none for another', () => {
  const ids = Array.from({ length: 50_000 }, (_, n) => `0199-7000-${n.toString(16)}`);
  const set = new IdSet();
  expect(ids.filter((id) => !set.add(id))).toEqual([]);
  expect(ids.filter((id) => set.add(id) || set.has(`${id}!`))).toEqual([]);
});
