import { readFile, writeFile } from 'node:fs/promises';
import { useGateway } from '../calls/fixture.js';

export const MIB = 1024 * 1024;
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export async function inParallel(width, count, work) {
  const results = [];
  let next = 0;
  const lane = async () => {
    while (next < count) results.push(await work(next++));
  };
  await Promise.all(times(width, lane));
  return results;
}

/** A node with the heap that a container of 2 GiB gets. It must outlive every test. */
export function useCappedGateway(settings) {
  process.env.NODE_OPTIONS = '--max-old-space-size=1024';
  const world = useGateway({ settings });

  afterEach(async () => {
    const { node } = world;
    const { pid } = node.run.child;
    if (!(await fetch(`${node.url}/healthz`).catch(() => false))) {
      const { output } = node;
      await node.kill();
      await node.start();
      throw new Error(`The node died: ${/FATAL.*/.exec(output)?.[0] ?? output.slice(-500)}`);
    }
    if (process.platform !== 'linux') return;
    const peak = /VmHWM:\s*(\d+)/.exec(await readFile(`/proc/${pid}/status`, 'utf8'))[1] / 1024;
    await writeFile(`/proc/${pid}/clear_refs`, '5');
    process.stderr.write(
      `${peak.toFixed().padStart(5)} MiB  ${expect.getState().currentTestName}\n`,
    );
    expect(peak).toBeLessThan(2048);
  });
  return world;
}
