import { fileURLToPath } from 'node:url';
import { processCpu } from '../cpu.js';
import { openHttpSession } from '../sessions.js';

const script = fileURLToPath(new URL('../servers/bare-proxy.js', import.meta.url));

export async function startBareProxy(processes, vendor) {
  const { origin, pid } = await processes.start('bare-proxy', (PORT) => ({
    args: [script],
    env: { PORT, VENDOR: vendor.origin },
  }));
  /** A runner that calls one of the vendor's servers. */
  const to = (name, { path }, open = openHttpSession) => ({
    name,
    prefix: '',
    warmsQuickly: true,
    openSession: () => open(origin, { path }),
    cpu: () => ({ own: processCpu(pid) }),
  });
  return { ...to('bare-proxy', {}), to };
}
