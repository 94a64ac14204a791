import { hasRedis } from '../operating/redis.js';
import { check } from './checker/check.js';
import { runSuite } from './suite/run.js';

const RUN_MS = 400_000;
const queue = hasRedis ? 'redis' : 'postgres';
const brokenIn = ({ breaches }) =>
  Object.keys(breaches).filter((name) => breaches[name].length > 0);

describe('a short run on three gateways and two workers', () => {
  let run;
  beforeAll(async () => {
    run = await runSuite({ queue, calls: 1000, faults: 12, rate: 120, brief: true });
  }, RUN_MS);

  it('P1 to P3: keeps every promise', () => {
    expect(Object.values(run.breaches).flat()).toEqual([]);
    const { started, restrictions, faults } = run.figures;
    expect(Math.min(restrictions, ...Object.values(started))).toBeGreaterThan(0);
    expect(faults).toHaveProperty(['PostgreSQL crash']);
  });

  // Each spoils the evidence of one approved call that succeeded, as a broken product would.
  const SPOILERS = [
    ['none is sent twice', ({ arrivals }, sent) => arrivals.push(sent)],
    ['none is sent before its decision is durable', (_, sent) => (sent.at -= 60_000)],
    [
      'none is sent once denied or settled',
      ({ verdicts }, { id, at }) =>
        verdicts.push({ id, verdict: 'resolve', acknowledgedAt: at - 1 }),
    ],
    ['nothing acknowledged is lost', (_, __, events) => (events.CallApproved.type = 'Lost')],
    ['nothing acknowledged is lost', ({ requests }, { ref }) => (requests[ref].id = 'lost')],
    ['none runs under an older policy', (_, __, events) => events.CallStarted.data.policyVersion--],
    [
      'none runs under an older policy',
      ({ restrictions, requests }, { ref, tool, at }) => {
        const { agent } = requests[ref];
        restrictions.push({ agent, tool, kind: 'revocation', from: 0, until: at + 1 });
      },
    ],
    ["outcomes agree with the vendor's record", (_, sent) => (sent.ran = false)],
    ['every call ends', (_, __, events) => (events.CallFinished.type = 'Lost')],
    ['the export verifies', ({ verification }) => (verification.code = 1)],
    ['the list of calls equals the log', ({ listed }) => listed.pop()],
    ['every node recovers with no restart', ({ nodes }) => nodes[0].exits++],
  ];

  it.each(SPOILERS)('would notice a breach of "%s"', (promise, spoil) => {
    const evidence = JSON.parse(JSON.stringify(run.evidence));
    const eventsOf = ({ id }) => evidence.events.filter(({ stream }) => stream === `call-${id}`);
    const isPlain = (events) =>
      events.length === 4 &&
      events[3].type === 'CallFinished' &&
      events[3].data.status === 'succeeded';
    const sent = evidence.arrivals.find((one) => one.tool === 'send' && isPlain(eventsOf(one)));
    spoil(evidence, sent, Object.fromEntries(eventsOf(sent).map((event) => [event.type, event])));
    expect(brokenIn(check(evidence))).toContain(promise);
  });
});

describe('the checker catches a product with', () => {
  const small = { queue, gateways: 2, workers: 1, calls: 300, faults: 0, rate: 200 };

  it.concurrent(
    'no claim',
    async () => {
      const run = await runSuite({ ...small, gateways: 1, mutation: 'claim' });
      expect(brokenIn(run)).toContain('none is sent before its decision is durable');
    },
    RUN_MS,
  );

  it.concurrent(
    'no condition on the policy',
    async () => {
      const run = await runSuite({
        ...small,
        mutation: 'policy-condition',
        policyPauseMs: 0,
        restrictions: 12,
      });
      expect(brokenIn(run)).toContain('none runs under an older policy');
    },
    RUN_MS,
  );
});
