import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** In MB. A process can end between being listed and being read. */
function megabytes(pid, field) {
  try {
    const status = readFileSync(`/proc/${pid}/status`, 'utf8');
    return Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)[1]) / 1024;
  } catch {
    return 0;
  }
}

/** What PostgreSQL's processes hold for themselves. Its shared buffers have a fixed size. */
export function postgresMb(dataDir) {
  const pid = Number.parseInt(readFileSync(join(dataDir, 'postgres/data/postmaster.pid'), 'utf8'));
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g);
  return [pid, ...children].reduce((sum, each) => sum + megabytes(each, 'RssAnon'), 0);
}
