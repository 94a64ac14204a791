import { figure, printRates, printVerdict } from '../report.js';
import { median, percentile } from '../statistics.js';

const target = { lagMs: 1000, mb: 300, growth: 1.1, bytes: 2048 };

export const title = 'One node at full load, while it writes the long log';

export async function measure({ past, calls }) {
  await past.growTo(calls);
  const { result, lagsMs, memoryMb, bytesPerCall } = past.fullLoad;
  printRates([result]);

  const worstLagMs = percentile(lagsMs, 100);
  printVerdict(
    `The list of calls is a median of ${figure(median(lagsMs))} ms behind, and at most ${figure(worstLagMs)} ms, in ${lagsMs.length} samples`,
    `under ${figure(target.lagMs)} ms`,
    worstLagMs < target.lagMs,
  );

  const quarter = (number) => {
    const length = memoryMb.length / 4;
    return median(memoryMb.slice(Math.floor(length * (number - 1)), Math.ceil(length * number)));
  };
  const [peakMb, early, late] = [percentile(memoryMb, 100), quarter(2), quarter(4)];
  printVerdict(
    `Memory is at most ${figure(peakMb)} MB: ${figure(early)} MB in the second quarter and ${figure(late)} MB in the last`,
    `${target.mb} MB, growing at most ${target.growth}x`,
    peakMb <= target.mb && late <= early * target.growth,
  );

  // Arguments and results live outside the log, and their size is the caller's.
  const payloads = bytesPerCall.find(({ table }) => table === 'attachments');
  const kept = bytesPerCall.filter((one) => one !== payloads);
  const total = kept.reduce((sum, { bytes }) => sum + bytes, 0);
  const parts = kept
    .filter(({ bytes }) => bytes > total / 100)
    .map(({ table, bytes }) => `${table} ${figure(bytes)}`);
  printVerdict(
    `A call takes ${figure(total)} B of log and read models, with all indexes (${parts.join(', ')}), and its payloads ${figure(payloads.bytes)} B more`,
    `${figure(target.bytes)} B`,
    total <= target.bytes,
  );
}
