import { useGateway } from '../calls/fixture.js';
import { startCountersign } from '../support/countersign.js';
import { eventually } from '../support/eventually.js';
import { RawAgent, stampOf } from '../support/mcp.js';
import { wireTo } from './suite/wire.js';

const world = useGateway({ settings: { VENDOR_CONNECT_SECONDS: 80 } });

it('P3: a node that wakes does not send a call that was settled while it was paused', async () => {
  const agent = await world.agent();
  const { wire, url } = await wireTo(world.node.settings.DATABASE_URL);
  const sleeper = await startCountersign({ ...world.node.settings, DATABASE_URL: url });
  try {
    // It has claimed the call, and still waits for its session with the vendor.
    const greeted = new Promise((resolve) => world.vendor.once('server/discover', resolve));
    const answer = new RawAgent(sleeper, agent.credential).call('v__note');
    const greeting = await greeted;
    const { id } = await eventually(async () => {
      const [running] = await world.owner.list('/calls?status=running');
      expect(running).toBeDefined();
      return running;
    });
    sleeper.run.child.kill('SIGSTOP');
    // With its connections closed it is given up sooner.
    wire.cut();
    await world.reaches(id, 'outcome_unknown');
    await world.owner.post(`/calls/${id}/resolve`, { outcome: 'failed' });

    await greeting.proceed();
    sleeper.run.child.kill('SIGCONT');
    expect(stampOf(await answer)).toMatchObject({ id, status: 'failed' });
    expect(world.vendor.calls).toEqual([]);
    const next = await new RawAgent(sleeper, agent.credential).call('v__note', { again: true });
    expect(stampOf(next).status).toBe('succeeded');
  } finally {
    await sleeper.kill();
    wire.close();
  }
});
