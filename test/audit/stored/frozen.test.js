// CONTRIBUTING.md says what to do when one of these fails, under "Changing a stored format".
import { readFileSync } from 'node:fs';
import { REASONS } from '../../../dist/libs/policy/src/review/reasons.js';
import { declaredEventTypes, typesOf } from '../event-types.js';
import { DataSet, READ_MODELS, restore, tablesOf, UNKEPT } from './data-set.js';
import { migrationHashes, recordedHashes } from './migration-hashes.js';

const sets = DataSet.all();
const events = sets.flatMap((set) => set.events);

it('has every migration as it was recorded', async () => {
  expect(await migrationHashes()).toEqual(recordedHashes());
});

it('numbers each migration above those recorded before it', () => {
  const numbers = Object.keys(recordedHashes()).map((name) => Number(name.slice(-13)));
  expect(numbers).toEqual([...new Set(numbers)].sort((a, b) => a - b));
});

it('holds rows of every table', async () => {
  const tables = await tablesOf(await restore(Object.keys(await migrationHashes()), []));
  const held = new Set(sets.flatMap((set) => set.read('rows').map(([table]) => table)));
  expect(new Set(tables.filter((table) => !held.has(table)))).toEqual(
    new Set([...READ_MODELS, ...UNKEPT]),
  );
});

it('holds every type of event', () => {
  expect(typesOf(events)).toEqual(declaredEventTypes());
});

it('has every type of event, with every field, in docs/events.md', () => {
  const page = readFileSync(new URL('../../../docs/events.md', import.meta.url), 'utf8');
  const rows = new Map(
    [...page.matchAll(/^\| `([A-Z]\w+)` +\|(.*)/gm)].map(([, type, rest]) => [type, rest]),
  );
  expect([...rows.keys()].sort()).toEqual(declaredEventTypes());
  const missing = events.flatMap(({ type, data }) =>
    Object.keys(data).flatMap((field) =>
      rows.get(type).match(`\`${field}\\??\``) ? [] : `${type}.${field}`,
    ),
  );
  expect([...new Set(missing)]).toEqual([]);
});

it('still has a sentence for every reason that an event may hold', () => {
  const reasons = sets.flatMap((set) => set.read('about')[0].reasons);
  expect(reasons).toContain('restored');
  expect(reasons.filter((reason) => !REASONS[reason])).toEqual([]);
});

it('holds the calls whose events come in an unusual order or shape', () => {
  const lives = new Map();
  for (const { stream, type, data } of events) {
    const step = [type, data.status, data.reason ?? data.decision?.reason]
      .filter(Boolean)
      .join(':');
    lives.set(stream, `${lives.get(stream) ?? ''} ${step}`);
  }
  const all = [...lives.values()].join('\n');
  for (const life of [
    'CallRequested:mode_holds CallFinished:outcome_unknown:restored',
    'CallStarted CallFinished:failed:restored',
    'CallStarted:mode_holds CallFinished:outcome_unknown:node_lost',
    'CallStarted CallFinished:failed:tool_error',
    'CallRequested:mode_holds CallCancelled:stopped',
    'CallRequested:mode_holds CallHeldAgain:rule_holds',
    'CallRequested:invalid_arguments',
    'CallRequested:rule_allows',
    'CallRequested:rule_denies',
    'CallRequested:rule_failed',
    'CallRequested:limit_reached',
  ])
    expect(all).toContain(life);
});
