import { EventStoreDBClient, jsonEvent } from '@eventstore/db-client';
import { Cluster } from '#database';
import { copyLog, examineLog } from '#event-log';
import { logger } from '#runtime';
import { append, attached, everything, newStream, noted, useNodes } from './fixture.js';
import { StandIn, timedOut, unavailable } from './stand-in.js';

const UNAVAILABLE = { code: 'log_unavailable' };
const nodes = useNodes();
let server, database, settings, log, other;

beforeAll(async () => {
  logger.level = 'silent';
  [server, database] = await Promise.all([StandIn.start(), nodes.database()]);
  settings = newStream(server);
  log = await nodes.log(database, settings);
  other = await nodes.log(database, settings);
});
afterEach(() => Object.assign(server, { aroundAppend: undefined, isDown: false }));
afterAll(() => server.close());

const recordsOf = ({ eventstoreStream }) => server.streams.get(eventstoreStream);
const claim = (on, name, more) =>
  append(on, name, {
    attachments: [attached(`${name}:arguments`, 'secret-arguments')],
    marker: { change: 'set', key: `secret-key-${name}` },
    ...more,
  });
const tracesOf = async (name) => [
  (await other.read(name)).length,
  String(await other.attachment(`${name}:arguments`)),
  (await other.markers(`secret-key-${name}`)).length,
];
const WHOLE = [1, 'secret-arguments', 1];
const NOTHING = [0, 'undefined', 0];

/** Lets `skipped` appends through, and hands the next one to `handle`. */
function onAppend(handle, skipped = 0) {
  server.aroundAppend = (write, messages) => {
    if (skipped-- > 0) return write();
    server.aroundAppend = undefined;
    return handle(write, messages);
  };
}
const writesAndFails = (failure) => (write) => {
  write();
  throw failure();
};
const fails = () => Promise.reject(timedOut());

describe('a fault', () => {
  it('P3: takes a claim whose connection broke as its own, and writes it once', async () => {
    onAppend(writesAndFails(unavailable));
    expect((await claim(log, 'resent')).conflict).toBeUndefined();
    expect(await tracesOf('resent')).toEqual(WHOLE);
  });

  it.each([
    ['a read', () => undefined],
    [
      'an append',
      async (name) => expect(await claim(other, name)).toEqual({ conflict: 'version' }),
    ],
  ])(
    'has %s find a write that was never indexed, with all that belongs to it',
    async (name, go) => {
      onAppend(writesAndFails(timedOut));
      await expect(claim(log, name)).rejects.toMatchObject(UNAVAILABLE);
      await go(name);
      expect(await tracesOf(name)).toEqual(WHOLE);
    },
  );

  it('leaves nothing of a write that never arrived', async () => {
    onAppend(fails);
    await expect(claim(log, 'lost')).rejects.toMatchObject(UNAVAILABLE);
    await append(other, 'after-lost');
    expect(await tracesOf('lost')).toEqual(NOTHING);
    expect(await database.query('select from eventstore_staged')).toEqual([]);
  });

  it('passes over the parts of a large write that broke off', async () => {
    const large = (letter) => ({ events: [noted({ text: letter.repeat(1_500_000) })] });
    onAppend(fails, 1);
    await expect(claim(log, 'large', large('a'))).rejects.toMatchObject(UNAVAILABLE);
    expect(await tracesOf('large')).toEqual(NOTHING);
    await claim(other, 'large', large('b'));
    expect(await tracesOf('large')).toEqual(WHOLE);
    expect((await log.read('large'))[0].data.text).toMatch(/^b{1500000}$/);
  });

  it('passes over an append of which only the start arrived', async () => {
    const events = [noted({ n: 1 }), noted({ n: 2 })];
    onAppend((write, messages) => {
      messages.pop();
      writesAndFails(unavailable)(write);
    });
    expect((await claim(log, 'cut', { events })).conflict).toBeUndefined();
    expect((await other.read('cut')).map(({ data }) => data.n)).toEqual([1, 2]);
  });

  it('P2: writes no decision for a node that stalled while the policy changed', async () => {
    let wake;
    const stalled = new Promise((resolve) =>
      onAppend((write) => new Promise((reply) => resolve((wake = () => reply(write()))))),
    );
    const decision = claim(log, 'stalled', { guard: { stream: 'policy', version: 0 } });
    await stalled;
    // As the other nodes do with one that stays silent while it has the lock.
    await database.query(
      `select pg_terminate_backend(pid) from pg_stat_activity
       where datname = current_database() and xact_start is not null and pid <> pg_backend_pid()`,
    );
    await append(other, 'policy');
    wake();
    await expect(decision).rejects.toMatchObject(UNAVAILABLE);
    expect(await tracesOf('stalled')).toEqual(NOTHING);
  });

  it('P8: refuses while the server is away, and goes on once it is back', async () => {
    server.isDown = true;
    for (const attempt of [() => append(log, 'away'), () => log.head(), () => log.read('away')])
      await expect(attempt()).rejects.toMatchObject(UNAVAILABLE);
    server.isDown = false;
    expect((await append(log, 'away')).conflict).toBeUndefined();
  });

  it('reads from the leader when it is given a follower', async () => {
    const follower = Object.assign(await StandIn.start(), { leader: server });
    const through = await nodes.log(database, { ...settings, eventstoreUrl: follower.url });
    expect(await through.head()).toBe(await log.head());
    follower.close();
  });

  it("ignores other streams, and other programs' records in its own", async () => {
    const head = await log.head();
    const client = EventStoreDBClient.connectionString(server.url);
    const credentials = { username: 'someone', password: 'else' };
    for (const stream of ['$stats', 'call-1', settings.eventstoreStream])
      await client.appendToStream(stream, jsonEvent(noted()), { credentials });
    expect(await log.head()).toBe(head);
    expect((await append(log, 'call-1')).position).toBe(head + 1);
  });
});

describe('what it stores', () => {
  it("holds no attachment and no marker's key in EventStoreDB", async () => {
    await claim(log, 'private');
    const bytes = Buffer.concat(recordsOf(settings).map((record) => record.serializeBinary()));
    expect(['"private"', 'secret-'].map((text) => bytes.includes(text))).toEqual([true, false]);
  });

  it('P7: fills its index again at a start', async () => {
    await append(log, 'many', { events: Array.from({ length: 600 }, () => noted()) });
    const before = await everything(log);
    await database.query('truncate eventstore_index');
    expect(await everything(await nodes.log(database, settings))).toEqual(before);
    expect(await tracesOf('private')).toEqual(WHOLE);
  });
});

describe('a start, and the doctor, refuse', () => {
  async function refuses(on, given, message) {
    await expect(examineLog(on, given)).rejects.toThrow(message);
    await expect(nodes.log(on, given)).rejects.toThrow(message);
  }

  it('PostgreSQL for a log that lives in EventStoreDB', () =>
    refuses(database, {}, 'lives in EventStoreDB. Set COUNTERSIGN_EVENTSTORE_URL'));

  it('a server that does not have the log', () =>
    refuses(database, newStream(server), 'this server has no stream'));

  it('a server that has lost the last events', async () => {
    const older = newStream(server);
    server.streams.set(older.eventstoreStream, recordsOf(settings).slice(0, -1));
    await refuses(database, older, `lacks event ${await log.head()} of`);
  });

  it("another database's log, and EventStoreDB for a log that lives in PostgreSQL", async () => {
    const fresh = await nodes.database();
    await refuses(fresh, settings, 'holds another log');
    await nodes.log(fresh);
    await refuses(fresh, newStream(server), 'countersign log copy --to eventstore');
  });

  it('an address that is wrong, without showing its password', async () => {
    const eventstoreUrl = 'esdb://admin:hunter2@127.0.0.1:port';
    const { message } = await examineLog(database, { ...settings, eventstoreUrl }).catch((e) => e);
    expect(message).toMatch(/port number.*Check COUNTERSIGN_EVENTSTORE_URL/);
    expect(message).not.toContain('hunter2');
  });
});

describe('a copy', () => {
  let moved, target, postgres, eventstore;
  beforeAll(async () => {
    moved = await nodes.database();
    target = newStream(server);
    postgres = await nodes.log(moved);
    await claim(postgres, 'copied', { events: [noted({ z: '\u0000', a: '\ud83d' })] });
    await append(postgres, 'large', { events: [noted({ text: 'x'.repeat(1_100_000) }), noted()] });
  });

  it('refuses a target that holds another log', () =>
    expect(copyLog(moved, settings, 'eventstore')).rejects.toThrow('holds another log'));

  it('refuses while a node runs', async () => {
    const node = new Cluster(moved);
    await node.join();
    const copying = copyLog(moved, target, 'eventstore').finally(() => node.leave());
    await expect(copying).rejects.toThrow('Stop every server and worker');
    await moved.query('delete from nodes');
  });

  it('leaves the log where it was if it breaks off, and then goes on from there', async () => {
    onAppend(writesAndFails(timedOut), 2);
    await expect(copyLog(moved, target, 'eventstore')).rejects.toThrow('Cannot use EventStoreDB');
    await append(await nodes.log(moved), 'meanwhile');
    expect(await copyLog(moved, target, 'eventstore')).toBe(4);
    eventstore = await nodes.log(moved, target);
    expect(await everything(eventstore)).toEqual(await everything(postgres));
    const types = recordsOf(target).map((record) => record.getMetadataMap().get('type'));
    expect(types.filter((type) => type === 'Noted')).toHaveLength(3);
  });

  it('goes back too, keeps attachments and markers, and closes the old store to every node', async () => {
    await expect(append(postgres, 'late')).rejects.toMatchObject(UNAVAILABLE);

    await append(eventstore, 'there', { events: [noted({ z: '\u0000', a: '\ud83d' })] });
    expect(await copyLog(moved, target, 'postgres')).toBe(5);
    const back = await nodes.log(moved);
    expect(await everything(back)).toEqual(await everything(eventstore));
    expect(String(await back.attachment('copied:arguments'))).toBe('secret-arguments');
    expect(await back.markers('secret-key-copied')).toHaveLength(1);
    await expect(append(eventstore, 'late')).rejects.toMatchObject(UNAVAILABLE);
    expect((await append(back, 'late')).position).toBe(6);
  });

  it('refuses a stream on which the same log went another way', async () => {
    const client = EventStoreDBClient.connectionString(server.url);
    const metadata = {
      write: crypto.randomUUID(),
      part: 1,
      parts: 1,
      ...(await postgres.read('late'))[0],
    };
    const forked = jsonEvent({ ...noted(), metadata: { ...metadata, stream: 'forked' } });
    const credentials = { username: 'someone', password: 'else' };
    await client.appendToStream(target.eventstoreStream, forked, { credentials });
    await expect(copyLog(moved, target, 'eventstore')).rejects.toThrow('its event 6 differs');
    expect(await copyLog(moved, newStream(server), 'eventstore')).toBe(6);
  });
});
