// Writes a new data set beside v1/. From the repository's root, after a build:
//   node test/audit/stored/make.js v2
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { encode, toStored } from '../../../dist/libs/event-log/src/eventstore/records.js';
import { REASONS } from '../../../dist/libs/policy/src/review/reasons.js';
import { sql } from '../../support/database.js';
import setUp from '../../support/global-setup.js';
import tearDown from '../../support/global-teardown.js';
import { DataSet, rowsOf } from './data-set.js';
import { liveHistory } from './history.js';
import { leaveOpen, MISHAPS, run } from './mishaps.js';

const name = process.argv[2] ?? '';
const set = new DataSet(name);
if (!/^v\d+$/.test(name) || existsSync(set.folder)) {
  console.error(`Name a new data set, such as v${DataSet.all().length + 1}. None is made twice.`);
  process.exit(1);
}

await setUp();
mkdirSync(set.folder);
try {
  const { office, waiting, key } = await liveHistory(MISHAPS);
  try {
    const { owner, node } = office;
    const client = await leaveOpen(office);
    set.write('answers', await answersOf(owner));
    set.writeText('export', await office.export('?arguments=true'));
    await node.stop();

    const { DATABASE_URL, MASTER_KEY, OWNER_TOKEN } = node.settings;
    const migrations = (await sql(DATABASE_URL, 'select name from migrations')).map(
      (migration) => migration.name,
    );
    const settings = { MASTER_KEY, OWNER_TOKEN };
    const reasons = Object.keys(REASONS);
    set.write('about', [{ settings, migrations, reasons, waiting, key, client }]);
    set.write('rows', await rowsOf(DATABASE_URL));
    set.write('eventstore', recordsOf(set.read('export')[0].workspace, set.events.slice(0, 5)));
    await run(['backup', set.backup], node.settings);
  } finally {
    await office.close();
  }
} catch (error) {
  rmSync(set.folder, { recursive: true });
  throw error;
} finally {
  await tearDown();
}

async function answersOf(owner) {
  const paths = [
    ...['calls', 'members', 'audit/state'].map((list) => `/${list}?limit=1000`),
    ...(await owner.list('/calls')).map(({ id }) => `/calls/${id}`),
    ...(await owner.list('/plans')).map(({ id }) => `/plans/${id}`),
    '/stops?lifted=true',
    '/channels',
    '/audit/key',
  ];
  const answers = [];
  for (const path of paths) answers.push([path, await owner.get(path)]);
  return answers;
}

function recordsOf(workspace, events) {
  const stored = events.map((event) => toStored({ ...event, workspace, at: new Date(event.at) }));
  const [records] = encode(crypto.randomUUID(), stored, 0).appends;
  return records.map(({ type, data, metadata }, n) => ({ revision: n + 1, type, data, metadata }));
}
