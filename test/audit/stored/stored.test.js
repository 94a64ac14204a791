import { hash, verify } from 'node:crypto';
import canonicalize from 'canonicalize';
import { Decoder, toRecorded } from '../../../dist/libs/event-log/src/eventstore/records.js';
import { runCountersign } from '../../support/countersign.js';
import { createDatabase, sql } from '../../support/database.js';
import { Office, until } from '../fixture.js';
import { DataSet, READ_MODELS, restore } from './data-set.js';
import { SETTINGS } from './history.js';

describe.each(DataSet.all())('the data set $name', (set) => {
  const [about] = set.read('about');
  const exported = set.events;
  const answers = new Map(set.read('answers'));
  // With no host allowed, the loopback addresses of that time are never dialled.
  const settings = { ...SETTINGS, ...about.settings, ALLOW_HOSTS: undefined };
  let office;

  beforeAll(async () => {
    const DATABASE_URL = await restore(about.migrations, set.read('rows'));
    office = await Office.open({ ...settings, DATABASE_URL });
  });
  afterAll(() => office.close());

  it('has links, chains and signatures as docs/events.md gives them, by code that shares nothing', () => {
    const H = (a, b) => hash('sha256', a + b, 'base64url');
    const [{ workspace, opens }] = set.read('export');
    const state = { events: 0, hash: workspace, policyHash: workspace };
    let previous = '';
    for (const line of set.readText('export').trimEnd().split('\n')) {
      const text = line.replace(/,"link":"[\w-]{43}"}$/, '}');
      const { link, signature, ...value } = JSON.parse(line);
      expect(link).toBe(H(previous, text));
      if (value.type === 'Checkpoint') {
        const { publicKey } = opens.keys.find(({ id }) => id === value.key);
        const signed = Buffer.from(canonicalize(value));
        expect(verify(null, signed, publicKey, Buffer.from(signature, 'base64url'))).toBe(true);
        expect({ closes: previous, ...value }).toMatchObject({ ...state, closes: previous });
      } else {
        const chained = value.salt ? `${text.slice(0, text.lastIndexOf(',"salt":'))}}` : text;
        state.events++;
        state.hash = H(state.hash, chained);
        if (value.stream.startsWith('policy-')) state.policyHash = H(state.policyHash, chained);
      }
      previous = link;
    }
    expect(state.events).toBe(exported.length);
  });

  it('reads every event as it was written, and has a sentence for each', async () => {
    const events = await office.owner.list('/events');
    expect(exported).toMatchObject(events.slice(0, exported.length));
    expect(events.length).toBeGreaterThanOrEqual(exported.length);
    expect(await office.export('?format=csv')).not.toMatch(
      / recorded [A-Z]\w+\.|undefined|\[object/,
    );
  });

  it('gives the answers that it gave then, with arguments, results, notes and names', async () => {
    for (const [path, answer] of answers)
      expect([path, await office.owner.get(path)]).toMatchObject([path, answer]);
  });

  it('verifies the export of that time, and a new one that continues it', async () => {
    const key = answers.get('/audit/key').publicKey;
    const checkpoints = set.readText('export');
    expect(await office.verify(checkpoints, { key })).toMatchObject({
      code: 0,
      events: exported.length,
    });
    expect((await office.verify(await office.export(), { key, checkpoints })).code).toBe(0);
  });

  it('runs the call that was waiting, with the stored credential', async () => {
    await office.owner.post(`/calls/${about.waiting}/approve`);
    await until(office.owner, { id: about.waiting }, 'succeeded');
    const { result } = await office.owner.as(about.key).get(`/calls/${about.waiting}`);
    expect(result.content).toEqual([{ type: 'text', text: 'Paid hush-payee' }]);
  });

  it('knows the MCP client that had registered', async () => {
    const errorFor = async (client_id) => {
      const body = new URLSearchParams({
        client_id,
        grant_type: 'refresh_token',
        refresh_token: 'x',
      });
      const reply = await fetch(`${office.node.url}/oauth/token`, { method: 'POST', body });
      return (await reply.json()).error;
    };
    expect(await errorFor(about.client)).toBe('invalid_grant');
    expect(await errorFor('unknown')).toBe('invalid_client');
  });

  it('reads the records that it would have written to EventStoreDB', () => {
    const decoder = new Decoder();
    const read = set.read('eventstore').flatMap((record) => decoder.read(record));
    const events = read.map(({ event }) => JSON.parse(JSON.stringify(toRecorded(event))));
    const [{ workspace }] = set.read('export');
    expect(events).toEqual(
      exported.slice(0, 5).map((event) => ({ ...event, workspace, link: undefined })),
    );
  });

  it('restores its backup, with the read models of that time', async () => {
    const restored = { ...settings, DATABASE_URL: await createDatabase() };
    expect(await runCountersign(['restore', set.backup], restored)).toMatchObject({ code: 0 });
    for (const table of READ_MODELS)
      expect([table, await sql(restored.DATABASE_URL, `select from ${table} limit 1`)]).toEqual([
        table,
        [{}],
      ]);
    const later = await Office.open(restored);
    try {
      const givenUp = { id: about.waiting, status: 'outcome_unknown', reasonCode: 'restored' };
      const { items } = answers.get('/calls?limit=1000');
      expect(await later.owner.list('/calls')).toMatchObject(
        items.map((call) => (call.id === about.waiting ? givenUp : call)),
      );
      const kept = {
        key: answers.get('/audit/key').publicKey,
        checkpoints: set.readText('export'),
      };
      expect((await later.verify(await later.export(), kept)).code).toBe(0);
    } finally {
      await later.close();
    }
  });
});
