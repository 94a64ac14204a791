import { useGateway } from '../calls/fixture.js';
import { runCountersign, startCountersign } from '../support/countersign.js';
import { sql } from '../support/database.js';
import { eventually } from '../support/eventually.js';
import { stampOf } from '../support/mcp.js';
import { hasRedis, prepareRedis } from './redis.js';

(hasRedis ? describe : describe.skip)('with the queue on Redis', () => {
  let redis, worker, agent;
  const world = useGateway({
    args: ['serve', '--no-worker'],
    settings: async () => ({ REDIS_URL: (redis = await prepareRedis()).url }),
  });
  afterAll(() => Promise.all([worker?.kill(), redis.kill()]));

  async function approve(label, count = 5) {
    const ids = [];
    for (let n = 0; n < count; n++) ids.push(await world.hold(agent, { label, n }));
    for (const id of ids) await world.owner.post(`/calls/${id}/approve`);
    return ids;
  }

  async function expectEachSentOnce(ids) {
    for (const id of ids) await world.reaches(id, 'succeeded');
    const sent = ids.map((id) => world.vendor.calls.filter(({ text }) => text.includes(id)).length);
    expect(sent).toEqual(ids.map(() => 1));
  }

  const queued = async (id) => redis.command('keys', `*${id}`);
  const metrics = async () => {
    const headers = { authorization: `Bearer ${world.node.settings.OPERATOR_TOKEN}` };
    return (await fetch(`${world.node.url}/metrics`, { headers })).text();
  };

  it('starts, runs calls and takes approvals before Redis is there', async () => {
    agent = await world.agent();
    worker = await startCountersign(world.node.settings, ['worker']);
    expect(stampOf(await agent.call('v__look')).status).toBe('succeeded');
    const ids = await approve('early');
    expect(await metrics()).toContain('countersign_redis_up 0');
    await redis.start();
    await expectEachSentOnce(ids);
    await eventually(async () => expect(await metrics()).toContain('countersign_redis_up 1'));
    const inPostgres = "select from pg_namespace where nspname = 'bullmq'";
    expect(await sql(world.node.settings.DATABASE_URL, inPostgres)).toEqual([]);
  });

  it('sends a call once when Redis is flushed while the vendor has it', async () => {
    const stalled = world.stall();
    const ids = await approve('in flight', 1);
    const turn = await stalled;
    await redis.command('flushall');
    ids.push(...(await approve('after')));
    turn.proceed();
    await expectEachSentOnce(ids);
  });

  it('loses no call when Redis is killed and comes back empty', async () => {
    await redis.kill();
    const ids = await approve('away');
    await redis.start();
    await expectEachSentOnce(ids);
  });

  it('stops in good order while Redis is away', async () => {
    const stalled = world.stall();
    const ids = await approve('draining', 1);
    const turn = await stalled;
    await redis.kill();
    const stopped = worker.stop();
    turn.proceed();
    await stopped;
    expect(worker.run.child.exitCode).toBe(0);
    await expectEachSentOnce(ids);
    await redis.start();
  });

  it('queues again what a flush took, and keeps no arguments there', async () => {
    const ids = await approve('private words');
    const [key] = await eventually(async () => {
      for (const id of ids) expect(await queued(id)).toHaveLength(1);
      return queued(ids[0]);
    });
    expect(JSON.parse(await redis.command('hget', key, 'data'))).toEqual([
      { workspace: expect.any(String), id: ids[0] },
    ]);
    await redis.command('flushall');
    await worker.start();
    await expectEachSentOnce(ids);
    expect(world.node.output + worker.output).not.toContain(redis.password);
  });

  it('is checked by the doctor', async () => {
    const { stdout } = await runCountersign(['doctor'], world.node.settings);
    expect(stdout).toMatch(/^ok +queue +Redis answers/m);
    const REDIS_URL = redis.url.replace(redis.password, 'wrong-password');
    const refused = await runCountersign(['doctor'], { ...world.node.settings, REDIS_URL });
    expect(refused).toMatchObject({ code: 1, stdout: expect.stringMatching(/^FAIL +queue/m) });
    expect(refused.stdout + refused.stderr).not.toContain('wrong-password');
  });
});
