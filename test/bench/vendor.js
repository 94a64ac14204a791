import { fileURLToPath } from 'node:url';

const script = fileURLToPath(new URL('servers/vendor.js', import.meta.url));

export async function startVendor(processes) {
  const { origin } = await processes.start('vendor', (PORT) => ({ args: [script], env: { PORT } }));
  const ask = async (path, options) =>
    (await fetch(origin + path, { ...options, signal: AbortSignal.timeout(120_000) })).json();
  return {
    origin,
    url: `${origin}/mcp`,
    /** Another MCP server in the same process. `servers/vendor.js` lists the traits. */
    async serve(traits) {
      const { path } = await ask('/servers', { method: 'PUT', body: JSON.stringify(traits) });
      return { path, url: origin + path };
    },
    /** `{ calls, lastCallAtMs, mostInFlight }`, as soon as the vendor has had `calls` calls. */
    stats: (calls = 0) => ask(`/calls/${calls}`),
  };
}
