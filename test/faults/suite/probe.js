import { eventually } from '../../support/eventually.js';

const CALLS_AT_ONCE = 6;

/** The names of the nodes that cannot be shown to serve, once every fault is over. */
export async function idleNodes({ gateways, workers }, clients, seconds) {
  const [agent] = clients.agents;
  const passes = (probe) =>
    eventually(probe, { seconds }).then(
      () => true,
      () => false,
    );
  const idle = [];
  for (const gateway of gateways) {
    const answers = async () => {
      const { status } = await clients.call({ agent, tool: 'note', gateway });
      if (status !== 'succeeded') throw new Error(`The call is ${status}.`);
    };
    if (!gateway.isUp || !(await passes(answers))) idle.push(gateway);
  }

  // A worker has no port, but each call that it starts carries its id.
  const { owner } = gateways.find(({ isUp }) => isUp);
  const starters = new Set();
  const noteStarter = async () => {
    const { id } = await clients.call({ agent, tool: 'send' });
    const read = async () => {
      const { text } = await owner.request('GET', `/calls/${id}/explanation`);
      starters.add(/"node":"([^"]+)"/.exec(text)[1]);
    };
    // The reviewer denies some.
    await eventually(read, { seconds: 1 }).catch(() => undefined);
  };
  const allStart = async () => {
    await Promise.all(Array.from({ length: CALLS_AT_ONCE }, noteStarter));
    if (starters.size < workers.length) throw new Error('A worker has started no call.');
  };
  if (!(await passes(allStart))) idle.push(...workers);
  return idle.map(({ name }) => name);
}
