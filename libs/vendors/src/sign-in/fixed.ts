import { Refusal } from '#policy';
import type { Signature, Signer } from '../signer.js';
import { VendorFailure, type Auth, type OAuthAuth } from '../types.js';

type FixedAuth = Exclude<Auth, OAuthAuth>;

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const HEADER_VALUE = /^[\x20-\x7e]+$/;
/** Headers of HTTP and MCP themselves. */
const OUR_HEADERS =
  /^(host|connection|keep-alive|upgrade|expect|te|trailer|transfer-encoding|accept|accept-encoding|last-event-id|(content|proxy|mcp)-.*)$/;

/** Signs with a credential that never changes. */
export function fixedSigner(auth: FixedAuth): Signer {
  const signature = signatureOf(auth);
  return {
    sign: () => signature,
    recover: async (_used, status) => {
      if (status === 403) throw forbidden();
      throw new VendorFailure(
        'needs_sign_in',
        auth.type === 'none'
          ? 'The server wants a sign-in. Give the connection a credential, or use OAuth.'
          : "The server refused the connection's credential. Give it a new one.",
      );
    },
  };
}

export function admitFixed(auth: FixedAuth): void {
  if (auth.type === 'bearer') admitHeaderValue('token', bareToken(auth.token));
  if (auth.type === 'header') {
    const name = auth.name.trim().toLowerCase();
    if (!HEADER_NAME.test(name))
      throw invalidAuth("Give the header's name alone, with no colon or space, such as X-API-Key.");
    if (OUR_HEADERS.test(name))
      throw invalidAuth(`Countersign sets the header ${name} itself. Name another.`);
    admitHeaderValue("header's value", auth.value.trim());
  }
  if (
    auth.type === 'query' &&
    ![auth.name, auth.value].every((it) => it.trim() && it.isWellFormed())
  )
    throw invalidAuth('Give the query parameter a name and a value, both as plain text.');
  if (auth.type === 'basic' && auth.username.includes(':'))
    throw invalidAuth('A username cannot hold a colon. Give the password in its own field.');
  if (auth.type === 'basic' && !auth.username && !auth.password)
    throw invalidAuth('Give a username, a password or both.');
}

export function basic(username: string, password: string): string {
  return `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`;
}

/** A 403 may be about one tool or one record, so it does not end the sign-in. */
export function forbidden(): VendorFailure {
  return new VendorFailure(
    'vendor_error',
    "The server refused this (HTTP 403). Check what the connection's sign-in is allowed to do.",
  );
}

export function invalidAuth(message: string): Refusal {
  return new Refusal('invalid', 'invalid_auth', message);
}

/** Space around a pasted key is never part of it. A password is taken as it is. */
export function signatureOf(auth: FixedAuth): Signature {
  switch (auth.type) {
    case 'none':
      return { headers: {}, secrets: [] };
    case 'bearer': {
      const token = bareToken(auth.token);
      return { headers: { authorization: `Bearer ${token}` }, secrets: [token] };
    }
    case 'header': {
      const value = auth.value.trim();
      const secrets = [...new Set([value, withoutScheme(value)])];
      return { headers: { [auth.name.trim().toLowerCase()]: value }, secrets };
    }
    case 'query': {
      const value = auth.value.trim();
      return { headers: {}, query: [auth.name.trim(), value], secrets: [value] };
    }
    case 'basic': {
      const authorization = basic(auth.username, auth.password);
      // Some vendors take their key as the username, with no password or a dummy such as "X".
      const key = auth.password.length > 1 ? auth.password : auth.username;
      return {
        headers: { authorization },
        secrets: [withoutScheme(authorization), key].filter(Boolean),
      };
    }
  }
}

function admitHeaderValue(what: string, value: string): void {
  if (!HEADER_VALUE.test(value))
    throw invalidAuth(`The ${what} must be one line of ASCII, and not empty. Copy it again.`);
}

function bareToken(token: string): string {
  return token.trim().replace(/^bearer +/i, '');
}

function withoutScheme(value: string): string {
  return value.replace(/^[\w-]+ +/, '');
}
