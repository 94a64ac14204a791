import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { INestApplicationContext } from '@nestjs/common';
import { stopRestored } from '#backup';
import { CallWorker, Forwarder } from '#calls';
import { EventLog } from '#event-log';
import { ListWatchers } from '#gateway';
import { Upkeep, type Settings } from '#runtime';
import { FirstWorkspace, SignInLinks } from '#workspaces';
import { withApplication } from './application.js';
import { openFoundation } from './foundation.js';
import { createHttpApplication } from './http.js';
import { openProbe } from './probe.js';
import { addSample, openShop } from './sample.js';

/** Shorter than the 30 seconds that orchestrators allow before they kill a process. */
const DRAIN_MS = 25_000;

/** Secrets that were made just now, and cannot be shown again. */
export interface Started {
  ownerToken?: string;
  sampleKey?: string;
  signInLink?: string;
}

export interface ServeOptions {
  sample: boolean;
  worker: boolean;
}

/** Calls `whileRunning` once requests are being answered, and stops when its promise settles. */
export async function serve(
  settings: Settings,
  { sample, worker }: ServeOptions,
  whileRunning: (started: Started) => Promise<unknown>,
): Promise<void> {
  const foundation = await openFoundation(settings);
  try {
    const shop = sample ? await openShop(settings.dataDir) : undefined;
    settings.sampleOrigin = shop && new URL(shop.url).origin;
    const { app, open } = await createHttpApplication(foundation, settings);
    // The port comes first: a token that is shown once must not be lost to a port in use.
    await app.listen(settings.port, settings.host).catch((cause: NodeJS.ErrnoException) => {
      const advice = 'Choose another with COUNTERSIGN_HOST and COUNTERSIGN_PORT.';
      throw new Error(
        `Cannot listen on ${settings.host}:${settings.port} (${cause.code}). ${advice}`,
      );
    });
    const server = app.getHttpServer();
    settings.port = (server.address() as AddressInfo).port;
    await stopRestored(app);
    const stopWorker = worker ? await app.get(CallWorker).start() : undefined;
    const { owner, token } = await app.get(FirstWorkspace).open();
    const sampleKey = shop && (await addSample(app, owner, shop));
    const signInLink = token || sample ? await app.get(SignInLinks).issue(owner) : undefined;
    await app.get(Upkeep).start();
    open();
    await whileRunning({ ownerToken: token, sampleKey, signInLink });

    server.close();
    app.get(ListWatchers).closeAll();
    await drain(app, stopWorker);
    server.closeAllConnections();
    await Promise.all([app.close(), shop?.close()]);
  } finally {
    await foundation.close();
  }
}

/** A worker alone. It shares in the background work, and opens a port only for probes. */
export function work(settings: Settings, whileRunning: () => Promise<unknown>): Promise<void> {
  return withApplication(settings, async (app) => {
    await stopRestored(app);
    const { workerPort } = settings;
    const probe = workerPort ? await openProbe(app.get(EventLog), settings, workerPort) : undefined;
    const stopWorker = await app.get(CallWorker).start();
    await app.get(Upkeep).start();
    await whileRunning();
    await drain(app, stopWorker);
    probe?.close();
  });
}

/** Lets calls in flight record their outcome. Those that take too long end as unknown. */
async function drain(
  app: INestApplicationContext,
  stopWorker?: () => Promise<void>,
): Promise<void> {
  const forwarder = app.get(Forwarder);
  const drained = async (): Promise<void> => {
    await stopWorker?.();
    do await sleep(50);
    while (forwarder.inFlight > 0);
    await app.get(Upkeep).stop();
  };
  await Promise.race([drained(), sleep(DRAIN_MS, undefined, { ref: false })]);
}
