import { delimiter, dirname, isAbsolute } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '#policy';
import { commandWords } from '#text';
import type { Endpoint } from '../types.js';

export type LocalEndpoint = Extract<Endpoint, { command: string }>;

/** Variables that make a loader, a shell, a runtime or a package manager run other code. */
const STEERING_PREFIXES =
  `LD_ DYLD_ GLIBC_ GCONV_ MALLOC_ BASH NODE_ NPM_ YARN_ PNPM_ COREPACK_ BUN_
  DENO_ TSX_ TS_NODE_ ESBUILD_ ELECTRON_ PYTHON PYENV_ PIP_ PIPX_ UV_ CONDA_ PERL RUBY GEM_ BUNDLE_ LUA_
  PHP JAVA_ _JAVA_ JDK_ JVM_ MAVEN_ GRADLE_ DOTNET_ CORECLR_ COMPLUS_ CARGO_ RUSTC RUSTUP_ CGO_ GIT_ SSH_
  DOCKER_ CONTAINER PODMAN_ XDG_ OPENSSL_ SSL`.split(/\s+/);
const STEERING_NAMES = new Set(
  `PATH PATHEXT HOME USERPROFILE APPDATA COMSPEC SHELL SHELLOPTS ENV IFS CDPATH PS4 PROMPT_COMMAND ZDOTDIR
  PREFIX DESTDIR TMPDIR TMP TEMP EDITOR VISUAL PAGER BROWSER LESSOPEN CLASSPATH VIRTUAL_ENV LOCPATH NLSPATH
  HOSTALIASES RES_OPTIONS LOCALDOMAIN CC CXX GOFLAGS GOPROXY GOROOT GOPATH GOENV GOTOOLCHAIN KUBECONFIG
  HTTP_PROXY HTTPS_PROXY ALL_PROXY REQUESTS_CA_BUNDLE CURL_CA_BUNDLE`.split(/\s+/),
);
const HARMLESS_NAMES = new Set(['NODE_ENV', 'PYTHONUNBUFFERED', 'PYTHONIOENCODING', 'PYTHONUTF8']);

/** Why a local server may not run, if it may not. */
export function refusalOf(
  { command, args, env }: LocalEndpoint,
  allowed: readonly string[],
): Refusal | undefined {
  if (!allowed.some((line) => isDeepStrictEqual(commandWords(line), [command, ...args])))
    return new Refusal(
      'invalid',
      'command_not_allowed',
      'This command line may not run here. An operator can list it, with all its arguments, in COUNTERSIGN_STDIO_COMMANDS.',
    );
  for (const [name, value] of Object.entries(env)) {
    if (!/^[A-Za-z_]\w*$/.test(name) || value.includes('\0'))
      return new Refusal(
        'invalid',
        'variable_not_allowed',
        "A variable's name may hold only letters, digits and _, and its value no NUL. Correct `env`.",
      );
    if (steers(name.toUpperCase()))
      return new Refusal(
        'invalid',
        'variable_not_allowed',
        `The variable ${name} could change which code runs. Remove it from \`env\`.`,
      );
  }
  return undefined;
}

/** The connection's own variables and a fixed PATH: nothing of our environment. */
export function environmentOf({ command, env }: LocalEndpoint): Record<string, string> {
  const own = isAbsolute(command) ? [dirname(command)] : [];
  const usual = ['/usr/local/bin', '/opt/homebrew/bin', '/usr/bin', '/bin'];
  return { ...env, PATH: [...own, dirname(process.execPath), ...usual].join(delimiter) };
}

function steers(name: string): boolean {
  if (HARMLESS_NAMES.has(name)) return false;
  return STEERING_NAMES.has(name) || STEERING_PREFIXES.some((prefix) => name.startsWith(prefix));
}
