import { Option, type Command } from 'commander';
import { CHOICES, type Schemas } from '#client';
import { listed, readSecret } from '../terminal/index.js';

type Auth = Schemas['AuthInput'];

export interface SignInOptions {
  auth?: Auth['type'];
  header?: string;
  query?: string;
  username?: string;
  clientId?: string;
  clientCredentials?: boolean;
  scopes?: string[];
  secretFile?: string;
  secretEnv?: string;
}

export function addSignInOptions(command: Command): Command {
  return command
    .optionsGroup('Sign-in (the secret is asked for, unless a file or a variable holds it):')
    .addOption(
      new Option('--auth <type>', 'by default, what the options imply').choices(CHOICES.authType),
    )
    .option('--header <name>', 'the header that carries the secret')
    .option('--query <name>', 'the query parameter that carries the secret')
    .option('--username <name>', 'for basic, where the secret is the password')
    .option('--client-id <id>', 'for OAuth, if the vendor has registered you')
    .option('--client-credentials', 'for OAuth with no person')
    .option('--scopes <list>', 'for OAuth, with commas between them', listed)
    .addOption(new Option('--secret-file <file>', '- is standard input').conflicts('secretEnv'))
    .option('--secret-env <name>', 'the variable that holds the secret')
    .optionsGroup('Options:');
}

/** Undefined if no option says anything: the server then finds out what the vendor wants. */
export async function authFrom(options: SignInOptions): Promise<Auth | undefined> {
  const { header, query, username, clientId, clientCredentials, scopes } = options;
  const source = { file: options.secretFile, variable: options.secretEnv };
  const hasSecret = (source.file ?? source.variable) !== undefined;
  const type = typeFrom(options) ?? (hasSecret ? 'bearer' : undefined);
  switch (type) {
    case undefined:
      return undefined;
    case 'none':
      if (hasSecret) throw new Error('--auth none takes no secret. Leave one of them out.');
      return { type };
    case 'bearer':
      return { type, token: await readSecret('The token', source) };
    case 'header':
    case 'query': {
      const name = header ?? query;
      if (!name) throw new Error(`Name the ${type} with --${type} NAME.`);
      if (/[:=\s]/.test(name))
        throw new Error(`--${type} takes the name alone. Give its value as the secret.`);
      return { type, name, value: await readSecret(`The value of ${name}`, source) };
    }
    case 'basic':
      if (username === undefined) throw new Error('Name the user with --username NAME.');
      return { type, username, password: await readSecret('The password', source) };
    case 'oauth': {
      const needsSecret = hasSecret || clientCredentials;
      const clientSecret = needsSecret ? await readSecret('The client secret', source) : undefined;
      const grant = clientCredentials ? 'client_credentials' : undefined;
      return { type, clientId, clientSecret, scopes, grant };
    }
  }
}

function typeFrom(options: SignInOptions): Auth['type'] | undefined {
  const { auth, header, query, username, clientId, clientCredentials, scopes } = options;
  const given = { header, query, basic: username, oauth: clientId ?? clientCredentials ?? scopes };
  const implied = Object.entries(given).flatMap(([type, value]) =>
    value === undefined ? [] : type,
  );
  const types = [...new Set(auth ? [auth, ...implied] : implied)] as Auth['type'][];
  if (types.length > 1)
    throw new Error(`The options mix the sign-ins ${types.join(' and ')}. Choose one.`);
  return types[0];
}
