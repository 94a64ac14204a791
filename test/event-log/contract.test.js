import { randomBytes } from 'node:crypto';
import { ANY_HOLDER } from '#event-log';
import { newId } from '#runtime';
import { DataKey } from '#vault';
import { eventually } from '../support/eventually.js';
import {
  append,
  attached,
  conflicts,
  everything,
  newStream,
  noted,
  plain,
  startEventStore,
  useNodes,
  workspace,
} from './fixture.js';

const nodes = useNodes();
let server;
beforeAll(async () => void (server = await startEventStore()));
afterAll(() => server.close());

describe.each([
  ['PostgreSQL', () => ({})],
  ['EventStoreDB', () => newStream(server)],
])('the log on %s', (_, settingsFor) => {
  let log, other;
  beforeAll(async () => {
    const database = await nodes.database();
    const settings = settingsFor();
    const cluster = await nodes.cluster(database);
    [log, other] = await Promise.all([
      nodes.log(database, settings),
      nodes.log(database, settings, cluster),
    ]);
  });
  const either = (n) => (n % 2 ? log : other);

  it('begins empty', async () => {
    const found = [log.head(), everything(log), log.read('none'), log.readStreams(['none'])];
    expect(await Promise.all(found)).toEqual([0, [], [], []]);
  });

  it('shows an append to every node as soon as it resolves', async () => {
    const events = [noted({ n: 1 }), noted({ n: 2 })];
    const { at, position } = await append(log, 'first', { actor: 'member:ada', events });
    const common = { workspace, stream: 'first', schemaVersion: 1, at, actor: 'member:ada' };
    expect((await other.read('first')).map(plain)).toEqual([
      { ...common, ...events[0], version: 1, position: position - 1 },
      { ...common, ...events[1], version: 2, position },
    ]);
    expect(await other.head()).toBe(position);
  });

  it('reads part of a stream, whole streams, and one workspace', async () => {
    const theirs = newId();
    for (let n = 0; n < 4; n++)
      for (const more of [{ stream: 'x' }, { stream: 'y', workspace: theirs }])
        await append(log, more.stream, { expectedVersion: n, ...more });
    const names = (events) => events.map(({ stream, version }) => stream + version).join(' ');
    expect(names(await other.read('x', 1, 2))).toBe('x2 x3');
    expect(names(await other.readStreams(['x', 'none', 'y']))).toBe('x1 x2 x3 x4 y1 y2 y3 y4');
    const [{ position: after }] = await other.read('y');
    expect(names(await other.readAll({ after, limit: 3 }))).toBe('x2 y2 x3');
    expect(names(await other.readAll({ after, limit: 2, workspace: theirs }))).toBe('y2 y3');
  });

  it('P3: lets one of many equal appends at the same version win, across nodes', async () => {
    const found = await conflicts([0, 1, 2, 3].map((n) => append(either(n), 'contested')));
    expect(found.filter((conflict) => conflict !== 'version')).toEqual([undefined]);
    expect(await conflicts([append(log, 'contested', { expectedVersion: 2 })])).toEqual([
      'version',
    ]);
  });

  it('P2: writes nothing of an append whose guard is stale, and all of its neighbours', async () => {
    await append(log, 'policy');
    const guarded = (stream, version) =>
      append(log, stream, {
        guard: { stream: 'policy', version },
        attachments: [attached(`${stream}:arguments`)],
        marker: { change: 'set', key: `key-${stream}` },
      });
    const [a, b, c] = await Promise.all([guarded('a', 1), guarded('b', 0), guarded('c', 1)]);
    expect([b, c]).toEqual([{ conflict: 'guard' }, { at: a.at, position: a.position + 1 }]);
    const left = [other.read('b'), other.attachment('b:arguments'), other.markers('key-b')];
    expect(await Promise.all(left)).toEqual([[], undefined, []]);
  });

  it('P2: has every guarded event where its policy version was in force', async () => {
    const after = await log.head();
    let isChanging = true;
    const decide = async (on) => {
      do {
        const version = (await on.read('moving')).length;
        const guard = { stream: 'moving', version };
        await append(on, newId(), { guard, events: [noted({ version })] });
      } while (isChanging);
    };
    const deciding = [0, 1, 2, 3].map((n) => decide(either(n)));
    for (let n = 0; n < 15; n++) await append(either(n), 'moving', { expectedVersion: n });
    isChanging = false;
    await Promise.all(deciding);
    await decide(log);
    let inForce = 0;
    for (const { stream, version, data } of (await everything(other)).slice(after))
      if (stream === 'moving') inForce = version;
      else expect(data.version).toBe(inForce);
    expect(inForce).toBe(15);
  });

  it('gives dense positions and times that never go back, whichever node appends', async () => {
    await Promise.all(Array.from({ length: 50 }, (_, n) => append(either(n), `dense-${n}`)));
    const events = await everything(log);
    expect(events.map(({ position }) => position)).toEqual(
      Array.from({ length: await log.head() }, (_, n) => n + 1),
    );
    const times = events.map(({ at }) => at.getTime());
    expect(times).toEqual([...times].sort((a, b) => a - b));
  });

  it('reads any page of its own last appends as another node does', async () => {
    const start = await log.head();
    for (let n = 1; n <= 3; n++)
      await append(log, `paged-${n}`, { actor: 'a"b\\",{', events: Array(n).fill(noted({ n })) });
    for (let after = start; after <= start + 6; after++)
      for (const limit of [1, 2, 4, 9]) {
        const [near, far] = await Promise.all(
          [log, other].map((on) => on.readAll({ after, limit })),
        );
        expect(near.map(plain)).toEqual(far.map(plain));
        expect(near).toHaveLength(Math.min(limit, start + 6 - after));
      }
  });

  it('stores a large payload in fewer bytes', async () => {
    const [key, text] = [new DataKey(randomBytes(32)), 'text '.repeat(20_000)];
    await append(log, 'wordy', { attachments: [key.seal('words', text)] });
    const stored = await other.attachment('words');
    expect([stored.length < 1000, key.open('words', stored).text]).toEqual([true, text]);
  });

  it('keeps every character and the order of keys, whatever becomes of the object', async () => {
    const after = await log.head();
    const data = { z: 'a\u0000b', a: '\ud83d', é: '😀' };
    await append(log, 'exact', { events: [noted(data)] });
    data.z = 'changed';
    const [[near], [far]] = await Promise.all(
      [log, other].map((on) => on.readAll({ after, limit: 1 })),
    );
    expect(plain(near)).toEqual(plain(far));
    expect(JSON.stringify(far.data)).toBe('{"z":"a\\u0000b","a":"\\ud83d","é":"😀"}');
  });

  it('takes appends of more than 1 MiB, in one event or in many', async () => {
    const text = 'é😀'.repeat(400_000);
    const many = Array.from({ length: 1200 }, (_, n) => noted({ n, text: 'x'.repeat(900) }));
    await Promise.all([
      append(log, 'large', { events: [noted(), noted({ text })] }),
      append(log, 'beside'),
      append(log, 'many', { events: many }),
    ]);
    const [second] = await other.read('large', 1);
    expect(second.data.text === text).toBe(true);
    expect((await other.read('many', 1198)).map(({ data }) => data.n)).toEqual([1198, 1199]);
    expect(await other.read('beside')).toHaveLength(1);
  });

  it("keeps the winner's attachment, and erases attachments without their events", async () => {
    const id = newId();
    const [result, note] = [`${id}:result`, `${id}:note:1`];
    const finish = (n) =>
      append(either(n), `call-${id}`, {
        attachments: [attached(result, `result ${n}`), attached(note, 'n')],
      });
    const winner = (await conflicts([0, 1, 2].map(finish))).indexOf(undefined);
    expect(String(await other.attachment(result))).toBe(`result ${winner}`);
    expect(Object.fromEntries(await other.attachments([result, note, `${id}:values`], 4))).toEqual({
      [result]: null,
      [note]: Buffer.from('n'),
    });
    await log.dropAttachments([result]);
    expect([...(await other.attachments([result, note], 100)).keys()]).toEqual([note]);
    expect(await other.read(`call-${id}`)).toHaveLength(1);
  });

  it('lets one of many large and small appends win, and keeps nothing of the others', async () => {
    const id = newId();
    const textOf = (n) => String(n).repeat(n % 3 === 0 ? 1 : 100_000);
    const racers = [0, 1, 2, 3, 4, 5];
    const finish = (n) => {
      const attachments = [`${id}:result`, `${id}:values`, `${id}:own${n}`].map((name) =>
        attached(name, textOf(n)),
      );
      return append(either(n), `call-${id}`, {
        attachments: n % 2 === 0 ? attachments : attachments.toReversed(),
      });
    };
    const outcomes = await conflicts(racers.map(finish));
    expect(outcomes.filter((conflict) => conflict === 'version')).toHaveLength(5);
    const winner = outcomes.indexOf(undefined);
    expect(String(await other.attachment(`${id}:result`))).toBe(textOf(winner));
    const own = await other.attachments(
      racers.map((n) => `${id}:own${n}`),
      0,
    );
    expect([...own.keys()]).toEqual([`${id}:own${winner}`]);
  });

  it('drops a range of attachments', async () => {
    const ids = ['usage/1/a', 'usage/2/a', 'usage/3/a'];
    await append(log, `usage-${workspace}`, { attachments: ids.map((id) => attached(id)) });
    await log.dropAttachmentRange(ids[1], ids[2]);
    const left = await Promise.all(ids.map((id) => other.attachment(id)));
    expect(left.map((sealed) => sealed?.toString())).toEqual([ids[0], undefined, ids[2]]);
  });

  it('lets one of many requests with the same key in', async () => {
    const request = (n) =>
      append(either(n), `joined-${n}`, {
        unlessMarked: { key: 'joined', holder: ANY_HOLDER },
        marker: { change: 'set', key: 'joined' },
      });
    const found = await conflicts([0, 1, 2, 3].map(request));
    expect(found.filter((conflict) => conflict !== 'marker')).toEqual([undefined]);
    const stream = `joined-${found.indexOf(undefined)}`;
    expect(await log.markers('joined')).toEqual([{ stream, holder: null }]);
  });

  it('holds, releases, expires and clears a marker', async () => {
    const key = 'held';
    const probe = async (holder) =>
      (await append(other, newId(), { unlessMarked: { key, holder } })).conflict;
    const change = (expectedVersion, marker) => append(log, 'held', { expectedVersion, marker });
    await change(0, { change: 'set', key, holder: 'one' });
    expect(await other.markers(key)).toEqual([{ stream: 'held', holder: 'one' }]);
    expect(await Promise.all(['one', ANY_HOLDER, 'two'].map(probe))).toEqual([
      undefined,
      undefined,
      'marker',
    ]);
    await change(1, { change: 'release' });
    await log.dropExpiredMarkers();
    expect(await probe(ANY_HOLDER)).toBe('marker');
    await change(2, { change: 'clear' });
    expect([await probe('two'), await other.markers(key)]).toEqual([undefined, []]);

    await append(log, 'brief', { marker: { change: 'set', key, holder: 'one' } });
    const marker = { change: 'release', forSeconds: 1 };
    await append(log, 'brief', { expectedVersion: 1, marker });
    await eventually(async () => expect(await other.markers(key)).toEqual([]));
    expect(await probe('two')).toBeUndefined();
  });

  it("wakes another node's watcher", async () => {
    let stop;
    const woken = new Promise((resolve) => (stop = other.watch('watched', resolve)));
    await append(log, 'watched', { announce: true });
    await woken;
    stop();
    expect(await other.read('watched')).toHaveLength(1);
  });
});
