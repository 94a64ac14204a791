import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { processCpu } from '../cpu.js';
import { openHttpSession, openSseSession } from '../sessions.js';

const packages = [
  'mcp-hub@4.2.1',
  '@civic/passthrough-mcp-server@0.12.1',
  '@modelcontextprotocol/sdk@1.32.3',
];
const cache = join(
  envPaths('countersign-bench').cache,
  packages.map((name) => name.split('@').at(-1)).join('_'),
);

/** Installs the peers outside the checkout, once. */
export function installPeers() {
  if (existsSync(join(cache, 'node_modules/.package-lock.json'))) return;
  console.error(`Installing the peers into ${cache}`);
  mkdirSync(cache, { recursive: true });
  const flags = ['--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  execFileSync('npm', ['install', '--prefix', cache, ...flags, ...packages], { stdio: [0, 2, 2] });
}

function scriptOf(name) {
  return realpathSync(join(cache, 'node_modules', name, 'dist/cli.js'));
}

export async function startMcpHub(processes, vendor) {
  const config = join(processes.folder, 'mcp-hub.json');
  writeFileSync(config, JSON.stringify({ mcpServers: { v: { url: vendor.url } } }));

  // Without a fresh marketplace in its home folder, it tries to download one.
  const marketplace = join(processes.folder, '.mcp-hub/cache');
  mkdirSync(marketplace, { recursive: true });
  writeFileSync(
    join(marketplace, 'registry.json'),
    JSON.stringify({ registry: { servers: [{ id: 'none' }] }, lastFetchedAt: Date.now() }),
  );

  const { origin, pid, stop } = await processes.start(
    'mcp-hub',
    (port) => ({ args: [scriptOf('mcp-hub'), '--port', port, '--config', config] }),
    async (address) => (await (await fetch(`${address}/api/health`)).json()).state === 'ready',
  );
  return {
    prefix: 'v__',
    openSession: () => openSseSession(origin),
    cpu: () => ({ own: processCpu(pid) }),
    stop,
  };
}

export async function startPassthrough(processes, vendor) {
  const { origin, pid, stop } = await processes.start('passthrough', (PORT) => ({
    args: [scriptOf('@civic/passthrough-mcp-server')],
    env: { PORT, TARGET_SERVER_URL: vendor.origin },
  }));
  return {
    prefix: '',
    openSession: () => openHttpSession(origin),
    cpu: () => ({ own: processCpu(pid) }),
    stop,
  };
}
