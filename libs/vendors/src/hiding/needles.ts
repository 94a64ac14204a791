import { isIP } from 'node:net';
import type { Endpoint } from '../types.js';
import { isSecret, secretsIn, secretsInside, SHORT } from './secrets.js';

/** A text to hide, and how much around it counts. */
export interface Needle {
  text: string;
  /**
   * `anywhere` for a secret, and `word` for one so short that it could be part of any word.
   * `base64` takes the whole run of base64 around it. `address` takes the scheme before it, and
   * so does `site`, which spares links to the site's other pages and its e-mail addresses.
   */
  kind: 'anywhere' | 'word' | 'base64' | 'address' | 'site';
}

/** A credential, and each key that it is made of: a vendor takes it apart before it echoes one. */
export function credentialNeedles(credential: string): Needle[] {
  return [credential, ...secretsInside(credential)].flatMap(secretNeedles);
}

export function secretNeedles(secret: string): Needle[] {
  if (!secret) return [];
  const escaped = escape(secret);
  const bytes = Buffer.from(secret);
  const forms = [
    secret,
    escaped,
    escape(escaped),
    escape(escape(escaped)),
    // What HTML inside JSON becomes when its entities are undone.
    secret.replaceAll('\\', '\\\\'),
    secret.replaceAll(' ', '+'),
    // What percent-encoding becomes when it is undone one byte at a time.
    bytes.toString('latin1'),
    bytes.toString('latin1').replaceAll(' ', '+'),
  ];
  if (secret.length >= SHORT)
    return [...forms.map((text): Needle => ({ text, kind: 'anywhere' })), ...inBase64(secret)];
  const encoded = secret.length >= 4 ? [bytes.toString('base64'), bytes.toString('base64url')] : [];
  return [...forms, ...encoded].map((text) => ({ text, kind: 'word' }));
}

export function addressNeedles(url: URL): Needle[] {
  const { host, hostname, port, search } = url;
  const path = url.pathname.replace(/\/$/, '');
  // A host that also serves web pages appears in honest results, as links.
  const isSite = !port && path !== '' && !isIP(hostname) && !/mcp|^\[/.test(hostname);
  const needles: Needle[] = [
    { text: host + url.pathname + search, kind: 'address' },
    { text: host + path, kind: 'address' },
    { text: host, kind: isSite ? 'site' : 'address' },
    ...(host.length >= SHORT ? inBase64(host) : []),
  ];
  if (port && !isIP(hostname) && hostname.includes('.'))
    needles.push({ text: hostname, kind: 'site' });
  return [...needles, ...secretsIn(url).flatMap(secretNeedles)];
}

export function endpointNeedles(endpoint: Endpoint): Needle[] {
  if ('url' in endpoint) {
    const url = URL.parse(endpoint.url);
    return url ? addressNeedles(url) : [];
  }
  const { args, env } = endpoint;
  const flags = args.map((arg, index): [string, string] => {
    const [, name = args[index - 1] ?? '', value = arg] = /^(-[\w-]+)=(.*)$/s.exec(arg) ?? [];
    return [name.startsWith('-') && !value.startsWith('-') ? name : '', value];
  });
  const secrets = [
    ...Object.entries(env).filter(([name, value]) => isSecret(name, value)),
    ...flags.filter(([name, value]) => name && isSecret(name, value)),
  ].map(([, value]) => value);
  const inside = [...Object.entries(env), ...flags].flatMap(([, value]) => secretsInside(value));
  return [...new Set([...secrets, ...inside])].flatMap(secretNeedles);
}

/** Inside a longer text, a secret encodes in one of three ways, by where it starts. */
function inBase64(secret: string): Needle[] {
  return [0, 1, 2].flatMap((offset) => {
    const bytes = Buffer.concat([Buffer.alloc(offset), Buffer.from(secret)]);
    const [start, end] = [Math.ceil((offset * 4) / 3), Math.floor((bytes.length * 4) / 3)];
    return (['base64', 'base64url'] as const).map((encoding): Needle => ({
      text: bytes.toString(encoding).slice(start, end),
      kind: 'base64',
    }));
  });
}

function escape(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}
