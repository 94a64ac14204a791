import { measureRow, sendMany } from '../load.js';
import { figure, printRates } from '../report.js';
import { heldCalls, rows } from '../rows.js';

let filled;

export const title = 'Small calls before and beside a long queue, and the calls that fill it';

export async function measure(bench) {
  const { countersign, waiting } = bench;
  const small = async (name) =>
    (await measureRow(rows.small, [{ ...countersign, name }], bench))[0];
  printRates([
    await small('none waiting'),
    await fillQueue(bench),
    await small(`${figure(waiting)} waiting`),
  ]);
}

/** Fills the queue once, and leaves it so: the scenarios that use it are the node's last. */
export function fillQueue(bench) {
  return (filled ??= fill(bench));
}

async function fill({ countersign, vendor, waiting }) {
  const { api, connection } = countersign;
  const agent = await api.publishAgent(connection, { name: 'queued', waitSeconds: 0 });
  const result = await sendMany(heldCalls, countersign.as('held calls', agent), vendor, waiting);
  await countersign.catchUp();
  const listed = (await api.list('/calls?status=waiting')).length;
  if (listed !== waiting) throw new Error(`Of ${waiting} held calls, ${listed} are waiting.`);
  return result;
}
