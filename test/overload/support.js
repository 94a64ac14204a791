import { once } from 'node:events';
import { request } from 'node:http';
import { startMockVendor } from '../support/mock-vendor.js';

export const callJson = (name, argumentsJson = '{}') =>
  `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"${name}","arguments":${argumentsJson}}}`;

/** A POST on a connection of its own, whose body is the caller's to write. */
export function open(node, path, credential, headers) {
  const authorization = credential ? { authorization: `Bearer ${credential}` } : {};
  const sent = request(node.url + path, {
    method: 'POST',
    agent: false,
    headers: {
      ...authorization,
      'content-type': 'application/json',
      connection: 'keep-alive',
      ...headers,
    },
  });
  return sent.on('error', () => undefined);
}

export const responseTo = async (sent) => (await once(sent, 'response'))[0];

/** Takes a place, and as many bytes, until it is destroyed. */
export function occupy(node, path, credential, bytes = 10) {
  const sent = open(node, path, credential, { 'content-length': bytes });
  sent.flushHeaders();
  return sent;
}

/** The node's own figures, without `countersign_`. */
export async function metricsOf({ url, settings }) {
  const headers = { authorization: `Bearer ${settings.OPERATOR_TOKEN}` };
  const text = await (await fetch(`${url}/metrics`, { headers })).text();
  const series = text.matchAll(/^(?:countersign_)?(\w\S*) (\S+)$/gm);
  return Object.fromEntries([...series].map(([, name, value]) => [name, Number(value)]));
}

/** A vendor that takes client credentials. `onToken` is given the function that grants a token. */
export async function startTokenVendor(onToken) {
  const vendor = await startMockVendor();
  const { origin } = new URL(vendor.url);
  return vendor.on('*', (turn) => {
    const json = (body) => turn.status(200, JSON.stringify(body));
    if (turn.url.includes('oauth-protected-resource'))
      return json({ resource: vendor.url, authorization_servers: [origin] });
    if (turn.url.includes('oauth-authorization-server'))
      return json({
        issuer: origin,
        authorization_endpoint: `${origin}/authorize`,
        token_endpoint: `${origin}/token`,
        response_types_supported: ['code'],
      });
    if (turn.url === '/token')
      return onToken(() => json({ access_token: 'granted-token', token_type: 'Bearer' }));
    if (turn.headers.authorization) return turn.proceed();
    return turn.status(401, '', { 'www-authenticate': 'Bearer' });
  });
}
