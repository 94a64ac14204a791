import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCountersign } from '../../support/countersign.js';
import { figure, print, printVerdict } from '../report.js';
import { median, nowMs, percentile } from '../statistics.js';

const target = {
  verifyRate: 50_000,
  verifyMb: 200,
  rebuildRate: 20_000,
  explainMs: 50,
  growth: 1.1,
};
const reportUsage = `--import=data:text/javascript,${encodeURIComponent(
  'process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())))',
)}`;

export const title = 'Verify, rebuild and explain on a long log, and on a tenth of it';

export async function measure(bench) {
  const tenth = await measureLog(bench, Math.ceil(bench.calls / 10));
  const whole = await measureLog(bench, bench.calls);
  const { verify, rebuild } = whole.steps;
  const [verifyRate, rebuildRate] = [verify, rebuild].map(({ seconds }) => whole.events / seconds);
  printVerdict(
    `Verify reads ${figure(verifyRate)} events/s in ${figure(verify.mb)} MB`,
    `${figure(target.verifyRate)} events/s in ${target.verifyMb} MB`,
    verifyRate >= target.verifyRate && verify.mb < target.verifyMb,
  );
  printVerdict(
    `Rebuild reads ${figure(rebuildRate)} events/s`,
    `${figure(target.rebuildRate)} events/s`,
    rebuildRate >= target.rebuildRate,
  );
  printVerdict(
    `Explain has a p99 of ${figure(whole.explainP99Ms, 1)} ms`,
    `${target.explainMs} ms`,
    whole.explainP99Ms <= target.explainMs,
  );
  const growths = ['verify', 'rebuild'].flatMap((step) =>
    ['cpuMicroseconds', 'mb'].map((cost) => whole.steps[step][cost] / tenth.steps[step][cost]),
  );
  const growth = Math.max(...growths) / (whole.events / tenth.events);
  printVerdict(
    `CPU time and memory grow at most ${figure(growth, 2)}x as fast as the log`,
    `${target.growth}x`,
    growth <= target.growth,
  );
}

async function measureLog({ countersign, past, processes }, calls) {
  const { api, dataDir, cpu } = countersign;
  await past.growTo(calls);
  const [file, keyFile] = ['audit.jsonl', 'audit.pem'].map((name) => join(processes.folder, name));
  writeFileSync(keyFile, (await api.get('/audit/key')).publicKey);

  const exported = await timed(
    ['audit', 'export', '-o', file],
    { URL: api.origin, TOKEN: api.token },
    cpu,
  );
  const verified = await timed(['audit', 'verify', file, '--key', keyFile, '--json'], {});
  const { events, callsStarted } = JSON.parse(verified.stdout);
  const rebuilt = await timed(['rebuild'], { DATA_DIR: dataDir }, cpu);
  const listed = await countersign.metric('calls_ended_total{status="succeeded"}');
  if (callsStarted < calls || listed !== callsStarted)
    throw new Error(`Of ${calls} calls, ${callsStarted} were verified and ${listed} rebuilt.`);

  const explainMs = [];
  for (const id of past.someIds) {
    const start = nowMs();
    const { steps } = await api.get(`/calls/${id}/explanation`);
    explainMs.push(nowMs() - start);
    if (!steps.some(({ kind }) => kind === 'grant'))
      throw new Error('An explanation has no grant.');
  }
  const steps = { export: exported, verify: verified, rebuild: rebuilt };
  const explainP99Ms = percentile(explainMs, 99);
  print(`${figure(callsStarted)} calls, ${figure(events)} events:`);
  for (const [name, { seconds, cpuMicroseconds, mb }] of Object.entries(steps))
    print(
      `  ${name} ${figure(events / seconds)} events/s, ${figure(cpuMicroseconds / events, 1)} CPU µs each, ${figure(mb)} MB`,
    );
  print(
    `  explain in a median of ${figure(median(explainMs), 1)} ms, p99 ${figure(explainP99Ms, 1)} ms`,
  );
  return { events, steps, explainP99Ms };
}

/** Runs a command. Its CPU time includes the server's and PostgreSQL's, if `cpu` tells them. */
async function timed(args, settings, cpu = () => ({ own: 0, database: 0 })) {
  const [start, before] = [nowMs(), cpu()];
  const { code, stdout, stderr } = await runCountersign(args, settings, {
    env: { NODE_OPTIONS: reportUsage },
  });
  if (code !== 0) throw new Error(`countersign ${args.join(' ')} failed: ${stdout}${stderr}`);
  const [seconds, after] = [(nowMs() - start) / 1000, cpu()];
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr.trimEnd().split('\n').at(-1));
  const others = after.own + after.database - before.own - before.database;
  return {
    stdout,
    seconds,
    cpuMicroseconds: userCPUTime + systemCPUTime + others,
    mb: maxRSS / 1024,
  };
}
