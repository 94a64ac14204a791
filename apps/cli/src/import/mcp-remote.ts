import { parseArgs } from 'node:util';
import { commandWords } from '#text';
import { isSettings, type Settings } from './client-file.js';
import { Skip } from './skip.js';

/** The package or its command, with any version, folder or Windows ending. */
const BRIDGE = /(^|[\\/])mcp-remote(@[^\\/]+|\.cmd|[\\/]dist[\\/]proxy\.js)?$/;

const value = { type: 'string' } as const;
const flag = { type: 'boolean' } as const;
const OPTIONS = {
  header: { type: 'string', multiple: true },
  'ignore-tool': { type: 'string', multiple: true },
  'static-oauth-client-info': value,
  'static-oauth-client-metadata': value,
  // The rest only steer the bridge itself.
  transport: value,
  host: value,
  'callback-path': value,
  'auth-timeout': value,
  'allow-http': flag,
  'enable-proxy': flag,
  'disable-resource-parameter': flag,
  debug: flag,
  silent: flag,
  yes: { ...flag, short: 'y' },
} as const;

export interface Remote {
  url: string;
  headers: [string, string][];
  oauth?: Settings;
  /** Names of tools, in which * is a wildcard. */
  ignoredTools: string[];
}

/** The arguments that mcp-remote gets, if the command line only wraps a remote server in it. */
export function bridgeArguments(line: string[]): string[] | undefined {
  // Cursor's install links put the whole line in `command`.
  const words = line.length === 1 ? commandWords(line[0]!) : line;
  const at = words.findLastIndex((word) => BRIDGE.test(word) && !word.includes('://'));
  return at < 0 ? undefined : words.slice(at + 1);
}

export function remoteFrom(args: string[]): Remote {
  const { values, positionals, tokens } = parseArgs({
    args,
    options: OPTIONS,
    strict: false,
    tokens: true,
  });
  // One such as --resource chooses a tenant, so leaving it out could reach the wrong one.
  for (const token of tokens)
    if (token.kind === 'option' && !Object.hasOwn(OPTIONS, token.name)) {
      const name = /^[\w-]+/.exec(token.rawName)?.[0];
      throw new Skip(`It gives mcp-remote the option ${name}, which a connection does not have.`);
    }
  const [url, ...rest] = positionals;
  if (!url) throw new Skip('It gives mcp-remote no address.');
  if (rest.some((port) => !/^\d+$/.test(port)))
    throw new Skip('It gives mcp-remote stray arguments. A --header and its value must be two.');
  const headers = (values.header ?? []).map((header): [string, string] => {
    const [, name, content] = /^([^:]+):(.*)$/s.exec(String(header)) ?? [];
    if (!name) throw new Skip('A --header of mcp-remote is not written as "Name: value".');
    return [name, content ?? ''];
  });
  const client = jsonIn(values, 'static-oauth-client-info');
  const { scope } = jsonIn(values, 'static-oauth-client-metadata');
  const oauth = { clientId: client.client_id, clientSecret: client.client_secret, scopes: scope };
  return { url, headers, oauth, ignoredTools: (values['ignore-tool'] ?? []).map(String) };
}

function jsonIn(values: Settings, option: string): Settings {
  try {
    const parsed: unknown = JSON.parse((values[option] as string | undefined) ?? '{}');
    if (isSettings(parsed)) return parsed;
  } catch {
    // The parser's message would quote the client's secret.
  }
  throw new Skip(
    `Its --${option} is a file or is not JSON. Use \`countersign connect --client-id\`.`,
  );
}
