import { lookupTool } from '../catalog.js';
import { measureRow, sendMany } from '../load.js';
import { figure, printRates, printShare, printVerdict } from '../report.js';
import { rows } from '../rows.js';
import { median, nowMs, percentile } from '../statistics.js';

const ruleCount = 200;
const [targetRatio, targetSeconds, stallMs] = [0.85, 5, 250];
/** None of them stops the benchmark's call, so all five are evaluated for each. */
const conditions = [
  ['deny', 'args.quantity > 50'],
  ['deny', 'args.text.matches("[0-9]{4} [0-9]{4} [0-9]{4}")'],
  ['hold', 'args.priority in ["high", "urgent"]'],
  ['hold', '!args.reference.startsWith("ref-")'],
  ['hold', 'has(person.plan) && person.plan == "trial"'],
];

export const title = `Calls under ${ruleCount} rules, and a backtest`;

export async function measure(bench) {
  const { countersign, vendor, calls, turns } = bench;
  const { api, connection, prefix } = countersign;
  const agent = await api.publishAgent(connection, { name: 'ruled' });
  for (let index = 0; index < ruleCount; index++) {
    const [effect, when] = conditions[index % conditions.length];
    const tool = prefix + (index < conditions.length ? lookupTool : `find_record_${index}*`);
    await api.post('/rules', { agent: agent.id, tool, effect, when });
  }

  // The calls of its turns count towards those of the backtest.
  const since = new Date().toISOString();
  let made = 0;
  const openSession = async () => {
    const session = await countersign.as('', agent).openSession();
    return { ...session, call: (tool, json) => (made++, session.call(tool, json)) };
  };
  const ruled = { ...countersign, name: 'under rules', openSession };
  const [plain, withRules] = printRates(await measureRow(rows.small, [countersign, ruled], bench));
  printShare('Under rules', withRules.rate, 'the plain rate', plain.rate, targetRatio);

  await sendMany(rows.small, ruled, vendor, calls / 10 - made);
  await countersign.catchUp();
  const backtests = [];
  for (let turn = 0; turn < turns; turn++)
    backtests.push(await backtest(countersign, agent, since, made));
  const seconds = median(backtests.map((one) => one.seconds));
  const live = backtests.flatMap((one) => one.latenciesMs);
  const slowestMs = percentile(live, 100);
  printVerdict(
    `A backtest of ${figure(made)} calls takes ${figure(seconds, 1)} s`,
    `${targetSeconds} s`,
    seconds < targetSeconds,
  );
  printVerdict(
    `Live calls meanwhile take a median of ${figure(median(live), 1)} ms, and at most ${figure(slowestMs)} ms`,
    `at most ${stallMs} ms`,
    slowestMs <= stallMs,
  );
}

/** One backtest that changes every call, while a client of another agent keeps calling. */
async function backtest({ api, openSession, prefix }, agent, since, pastCalls) {
  const addRules = [{ tool: prefix + lookupTool, effect: 'hold', when: 'args.quantity >= 2' }];
  const session = await openSession();
  const latenciesMs = [];
  const start = nowMs();
  let seconds;
  const running = api
    .post(`/agents/${agent.id}/backtest`, { since, addRules })
    .finally(() => (seconds = (nowMs() - start) / 1000));
  const live = (async () => {
    while (seconds === undefined) {
      const sent = nowMs();
      await rows.small.send(session, prefix);
      latenciesMs.push(nowMs() - sent);
    }
  })();
  const [{ changed }] = await Promise.all([running, live]);
  await session.close();
  if (changed !== pastCalls)
    throw new Error(`The backtest changed ${changed} of ${pastCalls} calls.`);
  return { seconds, latenciesMs };
}
