import { setTimeout as sleep } from 'node:timers/promises';
import { measureRow } from '../load.js';
import { figure, print, printRates } from '../report.js';
import { rows } from '../rows.js';
import { median, nowMs } from '../statistics.js';

const pauseMs = 250;

export const title = 'Stricter changes on a node that a crowd of small calls keeps full';

export async function measure(bench) {
  const { countersign, inFlight: clients } = bench;
  const { api, connection } = countersign;
  const { id } = await api.publishAgent(connection, { name: 'restricted' });
  const tookMs = [];
  let [hasBegun, isOver] = [false, false];

  async function keepChanging() {
    for (await sleep(pauseMs); !isOver; await sleep(pauseMs)) {
      if (!hasBegun) continue;
      const startedAt = nowMs();
      await api.patch(`/agents/${id}`, { mode: tookMs.length % 2 ? 'supervised' : 'guarded' });
      tookMs.push(nowMs() - startedAt);
    }
  }

  function send(session, prefix) {
    hasBegun = true;
    return rows.small.send(session, prefix);
  }

  const runner = { ...countersign, name: `${figure(clients)} clients` };
  const longer = { ...bench, turnSeconds: bench.turnSeconds * 4 };
  const changing = keepChanging();
  printRates(await measureRow({ clients, send }, [runner], longer).finally(() => (isOver = true)));
  await changing;
  print(
    `${tookMs.length} changes were acknowledged in a median of ${figure(median(tookMs))} ms, and at most ${figure(Math.max(...tookMs))} ms.`,
  );
}
