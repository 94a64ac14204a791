import { appendFile, cp, readFile, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('../../..', import.meta.url));
const APPLIED = 'The mutation has applied.';

/** Each stands in for `EventLog.append`. Its source is copied, so it uses only its arguments. */
export const MUTATIONS = {
  /** A worker takes a call for its own without writing that down. */
  claim: (append, write, applied) => {
    if (append.events[0].type !== 'CallStarted') return write(append);
    applied();
    return Promise.resolve({ at: new Date(), position: 0 });
  },
  /** A decision is written whether or not the policy has moved. */
  'policy-condition': (append, write, applied) => {
    if (append.guard) applied();
    return write({ ...append, guard: undefined });
  },
};

/** Copies the built product into `folder` with one safeguard taken out. Returns its command. */
export async function buildMutant(folder, name) {
  for (const part of ['dist', 'package.json'])
    await cp(join(root, part), join(folder, part), {
      recursive: true,
      filter: (path) => !/\.(map|ts|tsbuildinfo)$/.test(path),
    });
  await symlink(join(root, 'node_modules'), join(folder, 'node_modules'));
  await appendFile(
    join(folder, 'dist/libs/event-log/src/index.js'),
    `
import { PostgresEventLog as Mutated } from './index.js';
const { append: original } = Mutated.prototype;
let times = 0;
const applied = () => times++ || console.error(${JSON.stringify(APPLIED)});
const mutation = ${MUTATIONS[name]};
Mutated.prototype.append = function (append) {
  return mutation(append, (changed) => original.call(this, changed), applied);
};`,
  );
  return join(folder, 'dist/apps/cli/src/main.js');
}

export async function assertApplied(name, nodes) {
  const logs = await Promise.all(nodes.map(({ logFile }) => readFile(logFile, 'utf8')));
  if (!logs.some((log) => log.includes(APPLIED)))
    throw new Error(`The mutation "${name}" never applied. Fit it to the EventLog port again.`);
}
