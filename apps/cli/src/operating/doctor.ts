import { examineLog } from '#event-log';
import { Settings } from '#runtime';
import { show, type JsonOption } from '../terminal/index.js';
import {
  checkBacklog,
  checkDatabase,
  checkKeys,
  checkRedis,
  checkSchema,
  checkSettings,
  isSetUp,
} from './checks.js';
import { fail, ok, reasonOf, type Finding } from './finding.js';
import { hasDatabase, placeOf, withDatabase } from './storage.js';

type Part = 'settings' | 'database' | 'log' | 'keys' | 'queue';
type Check = (part: Part, work: () => Finding[] | Promise<Finding[]>) => Promise<void>;

const LABELS = { ok: 'ok  ', warn: 'WARN', fail: 'FAIL' };

/** It writes nothing and migrates nothing, so a new release can be tried before it is rolled out. */
export async function doctor(options: JsonOption): Promise<void> {
  const findings: (Finding & { part: Part })[] = [];
  const check: Check = async (part, work) => {
    let found: Finding[];
    try {
      found = await work();
    } catch (error) {
      found = reasonOf(error).split('\n').map(fail);
    }
    findings.push(...found.map((finding) => ({ part, ...finding })));
  };

  let read: Settings | undefined;
  await check('settings', () => checkSettings((read = Settings.read(process.env))));
  const settings = read;
  if (settings) await check('database', () => examineStorage(settings, check));
  const redisUrl = settings?.redisUrl;
  if (redisUrl) await check('queue', () => checkRedis(redisUrl));

  await show(options, findings, () =>
    findings.map(({ verdict, part, detail }) => `${LABELS[verdict]}  ${part.padEnd(8)}  ${detail}`),
  );
  if (findings.some(({ verdict }) => verdict === 'fail')) process.exitCode = 1;
}

async function examineStorage(settings: Settings, check: Check): Promise<Finding[]> {
  const place = placeOf(settings);
  const notSetUp = ok(`Nothing is stored yet in ${place}. The first start sets it up.`);
  if (!hasDatabase(settings)) {
    await check('log', async () => [ok(await examineLog(undefined, settings))]);
    return [notSetUp];
  }
  return withDatabase(settings, async (database) => {
    await check('database', () => checkDatabase(database));
    await check('log', async () => [ok(await examineLog(database, settings))]);
    if (!(await isSetUp(database))) return [notSetUp];
    await check('database', () => checkSchema(database));
    await check('keys', () => checkKeys(database, settings));
    await check('queue', () => checkBacklog(database));
    return [];
  });
}
