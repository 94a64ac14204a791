import { once } from 'node:events';
import type { Server } from 'node:http';
import type { EventLog } from '#event-log';
import type { Settings } from '#runtime';
import { createBoundedServer } from './bounded-server.js';

/** `/healthz` and `/readyz` as a server has them, and nothing else, for a worker's orchestrator. */
export async function openProbe(log: EventLog, settings: Settings, port: number): Promise<Server> {
  const { host } = settings;
  const statusOf = async (path?: string): Promise<number> => {
    if (path === '/readyz') await log.head();
    return path === '/readyz' || path === '/healthz' ? 200 : 404;
  };
  const server = createBoundedServer(settings, ({ url }, response) => {
    void statusOf(url)
      .catch(() => 503)
      .then((status) => response.writeHead(status).end());
  });
  await once(server.listen(port, host), 'listening').catch(({ code }: NodeJS.ErrnoException) => {
    throw new Error(
      `Cannot listen on ${host}:${port} (${code}). Choose another with COUNTERSIGN_WORKER_PORT.`,
    );
  });
  return server;
}
