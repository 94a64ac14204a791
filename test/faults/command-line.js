import { InvalidArgumentError } from 'commander';

export function atLeast(least) {
  return (text) => {
    if (!(Number(text) >= least)) throw new InvalidArgumentError(`Give ${least} or more.`);
    return Number(text);
  };
}

/** Aborts on Ctrl-C, so that a run stops its servers before it exits. */
export function interruption() {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => controller.abort());
  return controller.signal;
}

export const count = (number) => Math.round(number).toLocaleString('en');
