import { accessSync, constants, existsSync, lstatSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { Redis } from 'ioredis';
import type { Database } from '#database';
import { Settings } from '#runtime';
import { traceProtocol } from '#traces';
import { masterKeyFrom, Vault } from '#vault';
import { Network } from '#vendors';
import { fail, ok, reasonOf, warn, type Finding } from './finding.js';

const LOOPBACK = /^(127\.|localhost$|\[?::1\]?$)/;
const REDIS_TIMEOUT_MS = 10_000;
const OVERDUE_SECONDS = 60;
/** About what one busy node opens. */
const CONNECTIONS_TO_SPARE = 30;

export async function checkSettings(settings: Settings): Promise<Finding[]> {
  const { host, publicUrl } = settings;
  // These two refuse their own settings when a node starts. Neither opens a connection here.
  traceProtocol(process.env);
  await new Network(settings).close();
  checkDataDir(settings);
  const findings = Settings.strangers(process.env).map((name) =>
    warn(`${name} is not a setting, and is ignored. Check its spelling.`),
  );
  const url = publicUrl === undefined ? undefined : new URL(publicUrl);
  if (!url && !LOOPBACK.test(host))
    findings.push(
      warn(
        'Set COUNTERSIGN_PUBLIC_URL to the address that people and agents use. Links and sign-ins need it.',
      ),
    );
  if (url?.protocol === 'http:' && !LOOPBACK.test(url.hostname))
    findings.push(
      warn(
        'COUNTERSIGN_PUBLIC_URL is not HTTPS, so credentials travel in the clear. Put TLS in front.',
      ),
    );
  return findings.length > 0 ? findings : [ok('Every setting is valid.')];
}

/** A start writes to the folder, or makes it, unless the database and its key are there without. */
function checkDataDir({ dataDir, databaseUrl, masterKey }: Settings): void {
  if (databaseUrl && (masterKey || existsSync(join(dataDir, 'master.key')))) return;
  try {
    let nearest = resolve(dataDir);
    while (!lstatSync(nearest, { throwIfNoEntry: false })) nearest = dirname(nearest);
    // Only a folder has a `.` in it.
    accessSync(`${nearest}/.`, constants.W_OK);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new Error(
      `Cannot use ${dataDir} as a folder (${code}). Set COUNTERSIGN_DATA_DIR to a folder that this user can write to.`,
    );
  }
}

export async function checkDatabase(database: Database): Promise<Finding[]> {
  const [server] = await database.query<{ version: string; unsafe: string[]; spare: number }>(
    `select split_part(current_setting('server_version'), ' ', 1) as version,
       array(select name from pg_settings where setting = 'off'
         and name in ('fsync', 'synchronous_commit', 'full_page_writes')) as unsafe,
       current_setting('max_connections')::int
         - (select count(*)::int from pg_stat_activity where datname is not null) as spare`,
  );
  const { version, unsafe, spare } = server!;
  const findings = [
    ok(`PostgreSQL ${version} answers.`),
    ...unsafe.map((name) =>
      fail(`${name} is off, so a crash can lose the record of a call that ran. Turn it on.`),
    ),
  ];
  if (spare < CONNECTIONS_TO_SPARE)
    findings.push(
      warn(
        `Only ${spare} connections are free, too few for another busy node. Raise max_connections.`,
      ),
    );
  return findings;
}

/** Whether a node has ever started on this database. Until one has, there is no more to check. */
export async function isSetUp(database: Database): Promise<boolean> {
  const tables = await database.query("select where to_regclass('data_keys') is not null");
  return tables.length > 0 && (await database.query('select from data_keys limit 1')).length > 0;
}

export async function checkSchema(database: Database): Promise<Finding[]> {
  if (!(await database.orm.showMigrations())) return [ok('The tables are up to date.')];
  return [warn('The next start will migrate the tables. Back up first.')];
}

export async function checkKeys(database: Database, settings: Settings): Promise<Finding[]> {
  await Vault.open(database, await masterKeyFrom(settings));
  return [ok('The master key opens this database.')];
}

export async function checkBacklog(database: Database): Promise<Finding[]> {
  const [overdue] = await database.query<{ calls: number }>(
    `select count(*)::int as calls from calls
     where status = 'approved' and updated_at < now() - make_interval(secs => $1)`,
    OVERDUE_SECONDS,
  );
  if (!overdue?.calls) return [ok('No approved call is overdue.')];
  const advice =
    'Check that a worker runs, and that every node has the same COUNTERSIGN_REDIS_URL.';
  return [
    warn(
      `Approved over ${OVERDUE_SECONDS} seconds ago and not started: ${overdue.calls}. ${advice}`,
    ),
  ];
}

export async function checkRedis(url: string): Promise<Finding[]> {
  let cause: unknown;
  const redis = new Redis(url, {
    retryStrategy: () => null,
    connectTimeout: REDIS_TIMEOUT_MS,
    commandTimeout: REDIS_TIMEOUT_MS,
  }).on('error', (error) => (cause ??= error));
  try {
    if ((await redis.info('memory')).includes('maxmemory_policy:noeviction'))
      return [ok('Redis answers.')];
    return [
      warn(
        'Redis may evict jobs, which delays approved calls. Set maxmemory-policy to noeviction.',
      ),
    ];
  } catch (error) {
    return [fail(`Cannot use Redis (${reasonOf(cause ?? error)}). Check COUNTERSIGN_REDIS_URL.`)];
  } finally {
    redis.disconnect();
  }
}
