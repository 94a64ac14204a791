import { once } from 'node:events';
import { setFlagsFromString } from 'node:v8';
import { serve, work, type ServeOptions } from '#server';
import { withTracing } from '#traces';
import { readSettings } from './settings.js';
import { welcome } from './welcome.js';

// A call's objects outlive a collection or two while they wait, so V8 takes them for long-lived
// and makes them in the old generation, where each keeps the whole call from being collected.
setFlagsFromString('--no-allocation-site-pretenuring');
// Code that a quiet spell has left unused would be compiled again in the next burst.
setFlagsFromString('--no-flush-bytecode');
// The young generation, which a quiet spell shrinks, is back at its full size in one step.
setFlagsFromString('--semi-space-growth-factor=16');
// On a large machine V8 would let the heap grow to four times what is alive.
setFlagsFromString('--heap-growing-percent=60');

export async function runServer(options: ServeOptions): Promise<void> {
  const settings = readSettings();
  await untilStopped((announce) =>
    serve(settings, options, (started) => announce(welcome(settings, options, started))),
  );
}

export async function runWorker(): Promise<void> {
  const settings = readSettings();
  await untilStopped((announce) => work(settings, () => announce('The worker is running.')));
}

/** A signal during start-up is kept until the node is up, so that it stops in good order. */
async function untilStopped(
  run: (announce: (text: string) => Promise<unknown>) => Promise<void>,
): Promise<never> {
  const stopping = new AbortController();
  const stopped = once(stopping.signal, 'abort');
  // Every signal, not just the first: npm passes on a Ctrl-C that the terminal has sent already.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => stopping.abort());
  await withTracing(() =>
    run((text) => {
      console.log(text);
      return stopped;
    }),
  );
  process.exit(0);
}
