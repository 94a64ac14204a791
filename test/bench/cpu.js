import { existsSync, readdirSync, readFileSync } from 'node:fs';

const microsecondsPerTick = 10_000;

function statOf(pid) {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat
      .slice(stat.lastIndexOf(')') + 2)
      .split(' ')
      .map(Number);
    return { parent: fields[1], own: fields[11] + fields[12], reaped: fields[13] + fields[14] };
  } catch {
    return undefined;
  }
}

/** The CPU microseconds that a process has used, or NaN where there is no /proc. */
export function processCpu(pid) {
  return (statOf(pid)?.own ?? NaN) * microsecondsPerTick;
}

/** The same with its children, running and ended. */
export function familyCpu(pid) {
  if (!existsSync(`/proc/${pid}`)) return NaN;
  const { own, reaped } = statOf(pid);
  const ticks = readdirSync('/proc')
    .filter(Number)
    .map(statOf)
    .filter((stat) => stat?.parent === pid)
    .reduce((sum, child) => sum + child.own, own + reaped);
  return ticks * microsecondsPerTick;
}

/** The memory that a process holds now, in MB. */
export function residentMb(pid) {
  return Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;
}
