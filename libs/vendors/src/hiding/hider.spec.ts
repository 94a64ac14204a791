import { encodeHTML, encodeXML, escapeUTF8 } from 'entities';
import fc from 'fast-check';
import { Hider } from './hider.js';
import { credentialNeedles, endpointNeedles, secretNeedles } from './needles.js';
import { secretsInside } from './secrets.js';

const forSecret = (secret) => new Hider(secretNeedles(secret));
const forUrl = (url) => new Hider(endpointNeedles({ url }));
const hex = (code, digits) => code.toString(16).padStart(digits, '0');
const escapeAll = (text) => text.replace(/[^]/g, (unit) => `\\u${hex(unit.charCodeAt(0), 4)}`);
const base64 = (text, encoding = 'base64') => Buffer.from(text).toString(encoding);

const spellings = {
  plain: (secret) => secret,
  'JSON in a string': (secret) => JSON.stringify(secret).slice(1, -1).replaceAll('/', '\\/'),
  'JSON with every character escaped': escapeAll,
  'percent-encoded': encodeURIComponent,
  'percent-encoded twice': (secret) => encodeURIComponent(encodeURIComponent(secret)),
  'percent-encoded whole': (secret) =>
    [...Buffer.from(secret)].map((b) => `%${hex(b, 2)}`).join(''),
  'form-encoded': (secret) => new URLSearchParams({ '': secret }).toString().slice(1),
  'HTML-escaped': escapeUTF8,
  'HTML-escaped twice': (secret) => escapeUTF8(escapeUTF8(secret)),
  'HTML in JSON in a string': (secret) => JSON.stringify(escapeUTF8(secret)).slice(1, -1),
  'HTML-escaped by name': encodeHTML,
  'HTML-escaped by number': encodeXML,
  'HTML-escaped with leading zeros': (secret) =>
    secret.replace(/[^]/g, (unit) => `&#${String(unit.charCodeAt(0)).padStart(5, '0')};`),
  base64: (secret) => base64(secret),
  'base64 after one byte': (secret) => base64(`:${secret}!`),
  'base64url after two bytes': (secret) => base64(`u:${secret}`, 'base64url'),
};

const secrets = fc
  .string({
    unit: fc.constantFrom(...'aZ09/+=-_.~ :@"\\é€<>\'&;'.split('')),
    minLength: 8,
    maxLength: 40,
  })
  .map((middle) => `k${middle}9`);

describe('a secret', () => {
  it.each(Object.entries(spellings))('is hidden when %s', (_, spell) => {
    const property = fc.property(secrets, fc.boolean(), (secret, escaped) => {
      const text = `«${spell(secret)}»`;
      const token = escaped && spell !== escapeAll ? `"${escapeAll(text)}"` : JSON.stringify(text);
      expect(forSecret(secret).text(text)).toBe('«[hidden]»');
      expect(forSecret(secret).json(`{"n":9007199254740993, ${token}:[${token}]}`)).toBe(
        '{"n":9007199254740993, "«[hidden]»":["«[hidden]»"]}',
      );
    });
    fc.assert(property, { seed: 5, numRuns: 150 });
  });

  it('changes nothing in JSON that does not hold it', () => {
    const hider = forSecret('sk_live_51Hx9');
    const property = fc.property(fc.json(), (json) => {
      expect(hider.json(`[${json},"sk_live_51Hx9"]`)).toBe(`[${json},"[hidden]"]`);
    });
    fc.assert(property, { seed: 5 });
  });

  it.each([
    ['1234567890', '{"key":1234567890}', '{"key":"[hidden]"}'],
    ['nabcdefgh', '"\\nabcdefgh"', '"\\nabcdefgh"'],
    ['abcdef123', '"100%abcdef123"', '"100%[hidden]"'],
    ['a&b/c=d&e', '"a&amp;b&#x2F;c&#61;d&amp;e"', '"[hidden]"'],
    ['Tr0ub4dor<3', '"&#x1F600;&nosuch;Tr0ub4dor&lt;3&gt;"', '"&#x1F600;&nosuch;[hidden]&gt;"'],
    ['a&lt;b&nosuch;c', '"(a&amp;lt;b&amp;nosuch;c)"', '"([hidden])"'],
    ['key🔑key🔑', '"key&#128273;key&#x1f511;!"', '"[hidden]!"'],
    ['content', '{"content":"content, contents"}', '{"content":"[hidden], contents"}'],
    ['1', '{"n":1,"s":"1 of 10"}', '{"n":1,"s":"[hidden] of 10"}'],
  ])('%s leaves %s valid', (secret, json, hidden) => {
    expect(forSecret(secret).json(json)).toBe(hidden);
  });
});

describe('an address', () => {
  it.each([
    ['https://mcp.acme.test/v1?k=abc123', 'at https://mcp.acme.test/v1?k=abc123.', 'at [hidden].'],
    ['https://mcp.acme.test/v1?k=abc123', 'POST /v1?k=abc123', 'POST /v1?k=[hidden]'],
    ['https://mcp.acme.test/v1', 'https://mcp.acme.test/sse', '[hidden]/sse'],
    ['https://mcp.acme.test/v1', 'https%3A%2F%2Fmcp.acme.test%2Fv1', '[hidden]'],
    ['https://mcp.acme.test/v1', base64('https://mcp.acme.test/v1'), '[hidden]'],
    ['https://acme.test/s/Zm9v8YmFyMTIz/mcp', 'key Zm9v8YmFyMTIz', 'key [hidden]'],
    ['https://acme.test/api/mcp', 'Host: acme.test', 'Host: [hidden]'],
    ['https://acme.test/api/mcp', 'https://acme.test/api/mcp/', '[hidden]/'],
    ['http://10.0.0.7:8080/mcp', 'ECONNREFUSED 10.0.0.7:8080', 'ECONNREFUSED [hidden]'],
    ['http://tools.corp:8080/mcp', 'tools.corp is down', '[hidden] is down'],
  ])('%s is hidden in %s', (url, text, hidden) => {
    expect(forUrl(url).text(text)).toBe(hidden);
  });

  it.each([
    ['https://acme.test/api/mcp', 'https://acme.test/issues/7 by ada@acme.test on www.acme.test'],
    ['https://acme.test/modelcontextprotocol/mcp', 'the modelcontextprotocol repository'],
    ['https://acme.test/mcp?toolsets=issues,pull_requests', 'issues,pull_requests'],
    ['http://10.0.0.7:8080/mcp', '10.0.0.7:80801'],
  ])('%s spares %s', (url, text) => {
    expect(forUrl(url).text(text)).toBe(text);
  });
});

it('ends on an address that has no host', () => {
  expect(new Hider(endpointNeedles({ url: 'urn:mcp' })).text('a, b')).toBe('a, b');
});

it("hides a local server's credentials and spares its plain settings", () => {
  const hider = new Hider(
    endpointNeedles({
      command: 'server',
      args: ['/srv/Files2024/shared', '--api-key=first-one', 'postgres://app:s%40same@db/shop'],
      env: { API_TOKEN: 'second', X1: 'ghp_16C7e42F292c', REGION: 'us-east-1', PROJECT_KEY: 'ENG' },
    }),
  );
  expect(hider.text('first-one second ghp_16C7e42F292c s@same')).toBe(
    '[hidden] [hidden] [hidden] [hidden]',
  );
  const plain = '/srv/Files2024/shared us-east-1 ENG-7';
  expect(hider.text(plain)).toBe(plain);
});

describe('a key inside a longer value', () => {
  const key = 'sk_live_51AbCdEfGhIjKlMn';
  const config = JSON.stringify({ region: 'us-east-1', stripe: { apiKey: key } });
  const forLocal = (args, env) => new Hider(endpointNeedles({ command: 'server', args, env }));
  const expectOnlyKeyHidden = (hider) =>
    expect(hider.text(`${key} of ada@acme2024.test in us-east-1, 2022-06-28`)).toBe(
      '[hidden] of ada@acme2024.test in us-east-1, 2022-06-28',
    );

  it.each([
    `Bearer ${key}`,
    `Token token="${key}", user="ada@acme2024.test"`,
    `Authorization: Bearer ${key}`,
    `Basic ${base64(`ada@acme2024.test:${key}`)}`,
    `Basic ${base64(`${key}:x-oauth-basic`)}`,
    `region=us-east-1; sid=${key}`,
    `Server=db;Password=${key};`,
    `STRIPE_KEY=${key}`,
    `{"Authorization":"Bearer ${key}","Version":"2022-06-28"}`,
    `{"database":"postgres://app:${key}@db/shop"}`,
    `{"keys":["${key}"]}`,
    config,
    base64(config),
  ])('is hidden when it was given as %s', (value) => {
    expectOnlyKeyHidden(new Hider(credentialNeedles(value)));
    expectOnlyKeyHidden(forLocal([], { SETTINGS: value }));
    expectOnlyKeyHidden(forLocal(['--with', value], {}));
    expectOnlyKeyHidden(forLocal([`--with=${value}`], {}));
    expectOnlyKeyHidden(forUrl(`https://mcp.shop.test/?config=${encodeURIComponent(value)}`));
  });

  it.each([
    'https://auth.acme.test:8443/wiki',
    '{"folder":"/srv/Files2024/shared","owner":"ada.lovelace1815@acme.test"}',
    'Basic support',
    'log=debug; region=us-east-1',
    'production',
  ])('is not seen in %s', (value) => {
    expect(secretsInside(value).filter(Boolean)).toEqual([]);
  });
});
