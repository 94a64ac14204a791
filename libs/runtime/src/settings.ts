import { existsSync, statSync } from 'node:fs';
import { isIPv6 } from 'node:net';
import { resolve } from 'node:path';
import envPaths from 'env-paths';
import { z } from 'zod';

const PREFIX = 'COUNTERSIGN_';
const MIB = 1024 * 1024;
/** Read by the commands that talk to a running server. */
const CLIENT_SETTINGS = ['COUNTERSIGN_URL', 'COUNTERSIGN_TOKEN'];

const whole = (min: number, max: number): z.ZodType<number> => {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.coerce.number({ error }).int({ error }).min(min, { error }).max(max, { error });
};
const count = whole(1, 1_000_000_000);
const bytes = whole(1024, 256 * MIB);
/** A timer cannot be set further ahead than this. */
const seconds = whole(1, 2_000_000);
const list = z.string().transform((text) => text.split(',').flatMap((item) => item.trim() || []));
const token = z.string().min(32, { error: 'must have at least 32 characters' });
const key = z.string().regex(/^[A-Za-z0-9+/_-]{43}=?$/, {
  error: 'must be 32 bytes in base64, such as `openssl rand -base64 32` prints',
});
const address = (...schemes: string[]): z.ZodString =>
  z.string().regex(new RegExp(`^(${schemes.join('|')})://\\S`), {
    error: `must be an address that starts with ${schemes[0]}://`,
    abort: true,
  });
/** The error of a later `new URL` would carry the password into the log. */
const strictAddress = (...schemes: string[]): z.ZodString =>
  address(...schemes).refine((text) => URL.canParse(text), {
    error: 'must be a valid address. In a password, write # as %23, / as %2F and ? as %3F',
  });
const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();
const webAddress = z.url({ protocol: /^https?$/, error: 'must be an http:// or https:// address' });

/** Every setting. `maxTools` is read from COUNTERSIGN_MAX_TOOLS, and so on. */
const schema = z.object({
  host: z.string().default('127.0.0.1'),
  port: whole(0, 65_535).default(4700),
  workerPort: whole(1, 65_535).optional(),
  publicUrl: webAddress.transform((url) => url.replace(/\/+$/, '')).optional(),
  dataDir: z
    .string()
    .transform((path) => resolve(path))
    .default(envPaths('countersign', { suffix: '' }).data),
  databaseUrl: address('postgres', 'postgresql', 'socket').optional(),
  redisUrl: strictAddress('redis', 'rediss').optional(),
  eventstoreUrl: z
    .string()
    .regex(/^esdb(\+discover)?:\/\/\S/, { error: 'must be an address that starts with esdb://' })
    .optional(),
  eventstoreStream: z
    .string()
    .regex(/^[\w.-]{1,200}$/, { error: 'must have only letters, digits, _, . and -' })
    .default('countersign'),
  masterKey: key.optional(),
  nextMasterKey: key.optional(),
  ownerToken: token.optional(),
  operatorToken: token.optional(),
  allowHosts: list.default([]),
  stdioCommands: list.default([]),
  proxyUrl: webAddress.optional(),
  caFile: z.string().refine(isFile, { error: 'must name a PEM file that exists' }).optional(),
  smtpUrl: strictAddress('smtp', 'smtps').optional(),
  mailFrom: z.string().default('Countersign <countersign@localhost>'),
  oidcIssuer: webAddress.optional(),
  oidcClientId: z.string().optional(),
  oidcClientSecret: z.string().optional(),
  logLevel: z
    .enum(['debug', 'info', 'warn', 'error'], { error: 'must be debug, info, warn or error' })
    .default('info'),

  maxRequestBytes: bytes.default(8 * MIB),
  maxNesting: whole(8, 1000).default(128),
  maxResultBytes: bytes.default(32 * MIB),
  maxGraphqlDepth: whole(3, 100).default(12),
  maxGraphqlCost: count.default(100_000),
  maxTools: count.default(5000),
  maxListingPages: count.default(1000),
  maxWaitingCalls: count.default(10_000),
  maxRequests: count.default(10_000),
  maxWorkspaceRequests: count.default(6000),
  maxAgentRequests: count.default(3000),
  maxConnectionCalls: count.default(1500),
  maxSockets: count.default(25_000),
  maxRequestBytesInFlight: whole(1024, 65_536 * MIB).default(128 * MIB),
  maxResultBytesInFlight: whole(1024, 65_536 * MIB).default(64 * MIB),
  maxGuessesPerMinute: count.default(600),
  waitExpirySeconds: count.default(72 * 3600),
  requestArrivalSeconds: seconds.default(120),
  vendorConnectSeconds: seconds.default(10),
  vendorListingSeconds: seconds.default(30),
  vendorIdleSeconds: seconds.default(120),
  vendorCallSeconds: seconds.default(15 * 60),
  listingIntervalSeconds: seconds.default(30),
  listingLapseSeconds: count.default(24 * 3600),
  workerConcurrency: whole(1, 10_000).default(200),
  invitationSeconds: count.default(7 * 24 * 3600),
  sessionSeconds: count.default(12 * 3600),
  clientSignInSeconds: count.default(90 * 24 * 3600),
  codeSeconds: whole(1, 3600).default(600),
  maxCodesPerHour: count.default(10),
});

/* oxlint-disable typescript/no-unsafe-declaration-merging -- the class is Nest's token */
export interface Settings extends z.output<typeof schema> {}

export class Settings {
  /** Where `serve --sample` runs its shop: the one address exempt from the guard by default. */
  sampleOrigin?: string;

  /** Throws an error that names every bad setting and never shows a value. */
  static read(env: NodeJS.ProcessEnv): Settings {
    const given = Object.keys(schema.shape).map((key) => [
      key,
      env[variableFor(key)]?.trim() || undefined,
    ]);
    const { data, error } = schema.safeParse(Object.fromEntries(given));
    if (data && Boolean(data.oidcIssuer) !== Boolean(data.oidcClientId))
      throw new Error(
        'Set both COUNTERSIGN_OIDC_ISSUER and COUNTERSIGN_OIDC_CLIENT_ID, or neither.',
      );
    if (data) return Object.assign(new Settings(), data);
    const problems = error.issues.map((it) => `${variableFor(String(it.path[0]))} ${it.message}.`);
    throw new Error([...new Set(problems)].join('\n'));
  }

  /** Variables with our prefix that are no setting, and so probably a typing mistake. */
  static strangers(env: NodeJS.ProcessEnv): string[] {
    const known = [...Object.keys(schema.shape).map(variableFor), ...CLIENT_SETTINGS];
    return Object.keys(env).filter((name) => name.startsWith(PREFIX) && !known.includes(name));
  }

  /** Where people and agents reach us, with no slash at the end. */
  get baseUrl(): string {
    const host = ['0.0.0.0', '::'].includes(this.host) ? '127.0.0.1' : this.host;
    return this.publicUrl ?? `http://${isIPv6(host) ? `[${host}]` : host}:${this.port}`;
  }
}

function variableFor(key: string): string {
  return PREFIX + key.replace(/[A-Z]/g, '_$&').toUpperCase();
}
