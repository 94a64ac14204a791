import { setTimeout as sleep } from 'node:timers/promises';
import { median, percentile } from './statistics.js';

const silenceMs = 60_000;

/** Warms every runner up, lets them take turns, and returns each one's turn of median rate. */
export async function measureRow(row, runners, bench) {
  const { vendor, warmupSeconds, briefWarmupSeconds, turnSeconds, turns } = bench;
  const entrants = [];
  const turnOf = (entrant, seconds) =>
    takeTurn(row, entrant, vendor, (_, elapsedMs) => elapsedMs < seconds * 1000);
  try {
    for (const runner of runners)
      entrants.push({ runner, sessions: await openSessions(row, runner), results: [] });
    for (const entrant of entrants)
      await turnOf(entrant, entrant.runner.warmsQuickly ? briefWarmupSeconds : warmupSeconds);
    for (let round = 0; round < turns; round++) {
      const first = round % entrants.length;
      for (const entrant of [...entrants.slice(first), ...entrants.slice(0, first)])
        entrant.results.push(await turnOf(entrant, turnSeconds));
    }
  } finally {
    await closeAll(entrants.flatMap(({ sessions }) => sessions));
  }
  return entrants.map(({ results }) => {
    const rate = median(results.map((result) => result.rate));
    return results.find((result) => result.rate === rate);
  });
}

/** One turn that lasts for exactly `count` requests. */
export async function sendMany(row, runner, vendor, count) {
  const sessions = await openSessions(row, runner);
  try {
    return await takeTurn(row, { runner, sessions }, vendor, (sent) => sent < count);
  } finally {
    await closeAll(sessions);
  }
}

/** Does `work` for each item, `width` at a time, and returns the results in order. */
export async function inParallel(items, width, work) {
  const [results, left] = [[], items.entries()];
  const take = async () => {
    for (const [index, item] of left) results[index] = await work(item, index);
  };
  await Promise.all(Array.from({ length: width }, take));
  return results;
}

export const range = (length) => Array.from({ length }, (_, index) => index);

function openSessions({ clients, mode }, runner) {
  return inParallel(range(clients), 32, (client) => runner.openSession({ mode, client, clients }));
}

function closeAll(sessions) {
  return Promise.all(sessions.map((session) => session.close()));
}

async function takeTurn(row, { runner, sessions }, vendor, goesOn) {
  const before = { calls: (await vendor.stats()).calls, cpu: runner.cpu() };
  const { latenciesMs, elapsedMs } = await drive(row, runner, sessions, goesOn).catch((cause) => {
    throw new Error(`${runner.name} failed.`, { cause });
  });
  // Work that a runner put off is charged to it, and is kept out of the next runner's turn.
  await sleep(Math.min(1000, elapsedMs / 5));

  const answered = latenciesMs.length;
  const expected = answered * (row.callsPerRequest ?? 1);
  const counted = (await vendor.stats()).calls - before.calls;
  if (counted !== expected)
    throw new Error(`${runner.name} answered ${expected} calls, but the vendor had ${counted}.`);
  const cpu = runner.cpu();
  return {
    runner,
    rate: (answered * 1000) / elapsedMs,
    medianMs: median(latenciesMs),
    p99Ms: percentile(latenciesMs, 99),
    cpuMicroseconds: (cpu.own - before.cpu.own) / answered,
    databaseMicroseconds: (cpu.database - before.cpu.database) / answered,
  };
}

/** Each client sends its next request as soon as the last is answered, until one fails. */
async function drive(row, runner, sessions, goesOn) {
  const latenciesMs = [];
  const start = performance.now();
  let [sent, lastAnswerAt, isOver] = [0, start, false];
  const clients = sessions.map(async (session) => {
    let sentAt = performance.now();
    while (!isOver && goesOn(sent, sentAt - start)) {
      sent++;
      await row.send(session, runner.prefix);
      lastAnswerAt = performance.now();
      latenciesMs.push(lastAnswerAt - sentAt);
      sentAt = lastAnswerAt;
    }
  });
  const watch = async () => {
    while (!isOver) {
      if (performance.now() - lastAnswerAt > silenceMs)
        throw new Error('A request was never answered.');
      await sleep(1000, undefined, { ref: false });
    }
  };
  await Promise.race([Promise.all(clients), watch()]).finally(() => (isOver = true));
  return { latenciesMs, elapsedMs: performance.now() - start };
}
