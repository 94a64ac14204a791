import { deserialize, serialize } from 'node:v8';
import fc from 'fast-check';
import { histories, PEOPLE, play, STEPS, STEPS_WITH_RULES, TOOLS } from '../../test/histories.js';
import { expected } from '../../test/model.js';
import { shop } from '../../test/world.js';
import { decimalOf } from '../cel/values.js';
import { changesOf, grantedTool, recheck } from '../index.js';

const CALLS = TOOLS.flatMap((tool) => [
  ...PEOPLE.map((person) => ({ tool, person, args: { n: 1 }, used: 0 })),
  ...[7, 9, '9'].map((n, used) => ({ tool, person: PEOPLE[2], args: { n }, used: used * 2 })),
]);
const RANK = { run: 0, hold: 1, refuse: 2, hidden: 3 };

function decided(world, { tool, person, args, used }) {
  const usage = { draw: () => decimalOf(used) };
  return world.review(tool, { person, facts: { arguments: JSON.stringify(args), usage } });
}

function actual(world, call) {
  const { tool } = call;
  const { review, reason, needs } = decided(world, call);
  if (reason === 'not_granted') return { review: 'hidden' };
  const { bind } = grantedTool(world.workspace, { agent: 'bot', tool: `shop__${tool}` }).options;
  if (review === 'refuse') return { review, bind };
  return { review, approvals: needs?.approvals ?? 0, code: needs?.code ?? false, bind };
}

function isLessReviewed(now, before) {
  if (RANK[now.review] !== RANK[before.review]) return RANK[now.review] < RANK[before.review];
  return (
    now.approvals < before.approvals ||
    now.code < before.code ||
    Object.entries(before.bind ?? {}).some(([argument, field]) => now.bind[argument] !== field)
  );
}

/** `expect` costs more than a step of a history, so it is asked only about what looks different. */
function expectEqual(got, wanted) {
  if (JSON.stringify(got) !== JSON.stringify(wanted)) expect(got).toEqual(wanted);
}

function forHistories(steps, numRuns, check) {
  fc.assert(fc.property(histories(steps), check), { seed: 6, numRuns });
}

const RULE_REASONS = ['rule_allows', 'rule_holds', 'rule_denies', 'rule_failed', 'limit_reached'];

describe.each([
  ['without rules', STEPS, []],
  ['with rules and limits', STEPS_WITH_RULES, RULE_REASONS],
])('over random histories %s', (_, steps, moreReasons) => {
  it('decides as the plain model does', () => {
    const seen = new Set();
    forHistories(steps, 400, (history) =>
      play(history, (world, taken) => {
        expectEqual(
          CALLS.map((call) => actual(world, call)),
          CALLS.map((call) => expected(taken, call)),
        );
        for (const call of CALLS) seen.add(decided(world, call).reason);
      }),
    );
    expect(seen).toEqual(
      new Set([
        'changed',
        'email_not_on_pass',
        'held_until_republish',
        'listing_lapsed',
        'lookup',
        'mode_allows',
        'mode_holds',
        'needs_code',
        'not_granted',
        'unconfirmed',
        'value_not_on_pass',
        ...moreReasons,
      ]),
    );
  });

  it('never reviews a call less between two publishes', () => {
    forHistories(steps, 400, (history) => {
      let before;
      let doubts;
      play(history, (world, taken) => {
        const step = taken.at(-1);
        const now = CALLS.map((call) => actual(world, call));
        const endsDoubt = (tool) =>
          (step.kind === 'confirm' && step.tool === tool && doubts[tool].isUnconfirmed) ||
          (step.kind === 'list' && doubts[tool].isUnlisted);
        if (before && !step.kind.endsWith('publish'))
          expectEqual(
            CALLS.filter(({ tool }, n) => !endsDoubt(tool) && isLessReviewed(now[n], before[n])),
            [],
          );
        before = now;
        doubts = Object.fromEntries(TOOLS.map((tool) => [tool, doubtsAbout(world, tool)]));
      });
    });
  });

  it('shows before a publish every tool that it will review less', () => {
    forHistories(steps, 200, (history) =>
      play(history, (world, taken) => {
        if (taken.length % 5 > 0) return;
        const { workspace } = world;
        const shown = changesOf(workspace, workspace.agents.get('bot')).tools;
        const before = CALLS.map((call) => actual(world, call));
        world.workspace = deserialize(serialize(workspace));
        expectEqual(
          CALLS.map((call) => actual(world, call)),
          before,
        );
        world.publish();
        const loosened = CALLS.filter((call, n) => isLessReviewed(actual(world, call), before[n]));
        expect(shown.map(({ agentName }) => agentName)).toEqual(
          expect.arrayContaining(loosened.map(({ tool }) => `shop__${tool}`)),
        );
        world.workspace = workspace;
      }),
    );
  });

  it('records enough for a recheck to agree, with the arguments and without', () => {
    forHistories(steps, 100, (history) =>
      play(history, (world) => {
        const disputed = CALLS.flatMap((call) => {
          const recorded = JSON.parse(JSON.stringify(decided(world, call)));
          const request = { agent: 'bot', tool: `shop__${call.tool}`, person: call.person };
          return [undefined, { arguments: JSON.stringify(call.args) }]
            .map((facts) => recheck(world.workspace, { ...request, facts }, recorded))
            .filter(({ agrees }) => !agrees);
        });
        expectEqual(disputed, []);
      }),
    );
  });
});

function doubtsAbout({ workspace }, name) {
  const tool = workspace.tools.get(`shop__${name}`);
  return {
    isUnconfirmed: !tool?.confirmations.length || tool.changed,
    isUnlisted: !tool?.listed || workspace.connections.get('shop').lapsed,
  };
}

describe('consent', () => {
  const person = { id: 'member', kind: 'member', has: ['id'] };
  const choose = (world, choices) =>
    world.as('member', 'MakePersonalChoices', { connection: 'shop', choices });

  it("comes on top of the company's review", () => {
    const world = shop();
    choose(world, { guardrail: 'ask' });
    expect(world.review('stock', { person }).needs).toMatchObject({ approvals: 0, consent: true });
    expect(world.review('refund', { person }).needs).toMatchObject({ approvals: 1, consent: true });
  });

  it('given always covers a tool that became a lookup only after a republish', () => {
    const world = shop('autonomous');
    choose(world, { guardrail: 'ask', allowsLookups: true });
    expect(world.review('stock', { person }).review).toBe('run');
    world.confirm('refund', 'lookup');
    expect(world.review('refund', { person }).reason).toBe('needs_consent');
    world.publish();
    expect(world.review('refund', { person }).review).toBe('run');
  });
});
