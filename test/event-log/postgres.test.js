import { setTimeout as sleep } from 'node:timers/promises';
import { Subscription } from '#event-log';
import { append, attached, noted, useNodes } from './fixture.js';

const nodes = useNodes();
let database, log;
beforeAll(async () => {
  database = await nodes.database();
  log = await nodes.log(database);
});

it('tells each append the truth when a batch fails with another behind it', async () => {
  await append(log, 'holder', { attachments: [attached('taken')] });
  const streams = Array.from({ length: 60 }, (_, n) => `piped-${n}`);
  const outcomes = await Promise.allSettled(
    streams.map((stream, n) => append(log, stream, { attachments: n ? [] : [attached('taken')] })),
  );
  const acknowledged = streams.filter((_, n) => outcomes[n].status === 'fulfilled');
  const written = (await log.readStreams(streams)).map(({ stream }) => stream);
  expect(written).toEqual(acknowledged.toSorted());
  expect(outcomes[0].reason.kind).toBe('unavailable');
  expect(acknowledged).toContain('piped-59');
});

it('does not send on a connection that has died between two appends', async () => {
  await append(log, 'before');
  await database.query(
    `select pg_terminate_backend(pid) from pg_stat_activity
     where datname = current_database() and query like 'select append_events%'`,
  );
  // Its end must have arrived, and the connection must not have been given back as idle yet.
  await sleep(50);
  expect((await append(log, 'after')).position).toBe(await log.head());
});

it('gives a follower all that came since its last turn at once, and a rebuild short pages', async () => {
  let pages = [];
  const project = async (events) => void pages.push(events.length);
  const follower = new Subscription(log, database, { name: 'pages', tables: ['acts'], project });
  await follower.catchUp();
  await append(log, 'burst', { events: Array(5000).fill(noted()) });
  pages = [];
  await follower.catchUp();
  expect(pages).toEqual([5000]);
  pages = [];
  await follower.rebuild();
  expect(pages).toEqual([2000, 2000, (await log.head()) - 4000]);
});
