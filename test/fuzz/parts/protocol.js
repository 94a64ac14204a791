import fc from 'fast-check';
import { JsonDocument } from '#json';
import { Refusal } from '#policy';
import { timeIn } from '../../../libs/api/src/moment.js';
import { Message } from '../../../libs/gateway/src/message.js';
import {
  decodedHeader,
  mirrorOf,
  mismatchedHeader,
} from '../../../libs/vendors/src/calls/mirror.js';
import { outcomeOf } from '../../../libs/vendors/src/calls/result.js';
import { unescaped } from '../../../libs/vendors/src/hiding/escapes.js';
import { Hider } from '../../../libs/vendors/src/hiding/hider.js';
import { credentialNeedles, endpointNeedles } from '../../../libs/vendors/src/hiding/needles.js';
import { readMessages } from '../../../libs/vendors/src/protocol/messages.js';
import { readChallenge } from '../../../libs/vendors/src/sign-in/oauth/challenge.js';
import { EventBody } from '../../../libs/vendors/src/transports/body.js';
import { VendorFailure } from '../../../libs/vendors/src/types.js';
import { attempt, damaged, fuzz, joined, json, oddText } from '../support.js';

const anyJson = json.value.map(({ text }) => text);
const usually = (text) => fc.oneof({ arbitrary: fc.constant(text), weight: 6 }, anyJson);

describe("an agent's message", () => {
  const parts = [
    usually('"2.0"'),
    anyJson,
    usually('"t"'),
    usually('"2026-07-28"'),
    usually('{}'),
    anyJson,
  ];
  const name = fc.constantFrom('t', 't', 'u', '=?base64?dA==?=', '=?base64?dA?=', undefined);
  fuzz(
    'is sound only if its headers agree, and keeps its id',
    [fc.tuple(...parts), name],
    (given, header) => {
      const [jsonrpc, id, tool, version, capabilities, token] = given;
      const meta = `{"io.modelcontextprotocol/protocolVersion":${version},"io.modelcontextprotocol/clientCapabilities":${capabilities},"progressToken":${token}}`;
      const text = `{"jsonrpc":${jsonrpc},"id":${id},"method":"tools/call","params":{"name":${tool},"_meta":${meta}}}`;
      const headers = {
        'mcp-protocol-version': '2026-07-28',
        'mcp-method': 'tools/call',
        'mcp-name': header,
      };
      const message = new Message(JsonDocument.read(text, 128), headers);
      const ifId = (it) => (/^["\d-]/.test(it) ? it : undefined);
      expect([message.idJson, message.progressTokenJson]).toEqual([ifId(id), ifId(token)]);
      const named = attempt(() => message.text('name'));
      if (named.error) return expect(named.error).toBeInstanceOf(Refusal);
      const agrees = named.value === { t: 't', u: 'u', '=?base64?dA==?=': 't' }[header];
      const isWhole = jsonrpc === '"2.0"' && version === '"2026-07-28"' && capabilities[0] === '{';
      expect(message.isSoundRequest).toBe(agrees && isWhole && ifId(id) !== undefined);
    },
  );

  const schema = { properties: { a: { type: 'string', 'x-mcp-header': 'A' } } };
  const header = fc
    .oneof(oddText, damaged(fc.constant('=?base64?dA==?=')))
    .map((it) => it.toWellFormed());
  fuzz('has arguments that survive the trip through a header', [header], (value) => {
    const text = JSON.stringify({ a: value });
    const [, , name, sent] = mirrorOf('t', schema, text);
    expect(sent).toMatch(/^[ -~]*$/);
    expect(decodedHeader(sent)).toBe(value);
    expect(mismatchedHeader({ [name]: sent }, schema, text)).toBeUndefined();
    expect(mismatchedHeader({ [name]: `x${sent}` }, schema, text)).toBe(name);
  });
});

describe("a vendor's reply", () => {
  const reply = json.object.map(
    ({ text }) => `{"id":1,"result":{"content":[],"_meta":${text},"structuredContent":${text}}}`,
  );
  fuzz(
    'gives valid JSON on one line, or a failure in words',
    [fc.oneof(reply, damaged(reply))],
    (text) => {
      for (const message of readMessages(text)) {
        const { value, error } = attempt(() => outcomeOf(message, new Hider([]), 128));
        if (error) return expect(error).toBeInstanceOf(VendorFailure);
        expect(value.resultJson).not.toMatch(/[\r\n]/);
        expect(JSON.stringify(JSON.parse(value.resultJson).structuredContent)).toBe(
          JSON.stringify(message.value.result.structuredContent),
        );
      }
    },
  );

  const data = fc.array(joined(['a', 'é', '😀', ':', ' b'], { minLength: 1 }), { maxLength: 4 });
  const ending = fc.constantFrom('\n', '\r', '\r\n');
  const sizes = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1 });
  fuzz(
    'gives the same events however it is cut up',
    [data, ending, sizes, fc.boolean()],
    (sent, end, cuts, hasMark) => {
      const events = sent.map((it) => `data: ${it}${end}: note${end}${end}`);
      let bytes = Buffer.from((hasMark ? '\ufeff' : '') + events.join(''));
      const found = [];
      const body = new EventBody({ event: (event) => found.push(event.data), done() {} }, 1000);
      for (let turn = 0; bytes.length > 0; turn++) {
        body.write(bytes.subarray(0, cuts[turn % cuts.length]));
        bytes = bytes.subarray(cuts[turn % cuts.length]);
      }
      expect(found).toEqual(sent);
    },
  );
});

describe('hiding', () => {
  const secret = joined([...'kZ09/+=-_.~ :@"\\é%&'], { minLength: 8, maxLength: 20 }).map(
    (it) => `Q${it}Q`,
  );
  const spelling = fc.constantFrom(
    (it) => it,
    encodeURIComponent,
    (it) => JSON.stringify(it).slice(1, -1),
    (it) => Buffer.from(it).toString('base64'),
  );
  fuzz(
    'leaves valid JSON with no secret, and the rest as it was',
    [secret, spelling, oddText, oddText, json.value],
    (value, spell, before, after, other) => {
      const echo = JSON.stringify(before + spell(value) + after);
      const hidden = new Hider(credentialNeedles(value)).json(`[{${echo}:${echo}},${other.text}]`);
      for (const text of Object.entries(JSON.parse(hidden)[0])[0]) {
        expect(text).toContain('[hidden]');
        expect(text).not.toContain(spell(value));
      }
      expect(hidden.endsWith(`,${other.text}]`)).toBe(true);
    },
  );

  const escapes = joined(['%', '25', '41', '\\', 'u0041', '/', '&', '#x41;', 'amp;'], {
    size: 'small',
  });
  fuzz(
    'undoes the same escapes wherever they stand in a long text',
    [escapes, fc.nat(20)],
    (text, back) => {
      const before = ' '.repeat(65_536 - back);
      expect(unescaped(before + text).slice(before.length)).toBe(unescaped(text));
    },
  );

  const address = damaged(
    fc.constant('https://a:b@mcp.example.com:8/k/aB3dE5fG7hJ9kL1m?key=eyJhIjoiYiJ9'),
    ['%', '%zz', '&', '=', '?', '#', '\ud83d'],
  );
  fuzz(
    'ends on any address, credential and text',
    [address, oddText, json.value],
    (url, credential, { text }) => {
      const local = {
        command: 'x',
        args: ['--key', credential],
        env: { PASS: credential, A: url },
      };
      const needles = [{ url }, local]
        .flatMap(endpointNeedles)
        .concat(credentialNeedles(credential));
      expect(attempt(() => JSON.parse(new Hider(needles).json(text))).error).toBeUndefined();
    },
  );
});

describe('WWW-Authenticate', () => {
  const quoted = (text) => `"${text.replace(/["\\]/g, '\\$&')}"`;
  const prose = joined(['a', ' ', ', ', 'Bearer ', 'scope=', 'error=x', '"', '\\']).map(quoted);
  const other = fc.oneof(
    fc.constantFrom(
      'Negotiate',
      'Negotiate dGVzdA==',
      'DPoP scope="other", error="use_dpop_nonce"',
    ),
    prose.map((realm) => `Basic realm=${realm}`),
  );
  const wanted = fc.record(
    { scope: fc.constantFrom('read', 'a:b c'), error: fc.constant('invalid_token') },
    { requiredKeys: [] },
  );
  const others = fc.array(other, { maxLength: 2 });
  const comma = fc.constantFrom(', ', ',', ' ');
  fuzz(
    "gives the Bearer challenge's own parameters",
    [others, wanted, prose, comma, others],
    (before, params, note, between, after) => {
      const pairs = Object.entries(params).map(([name, value]) => `${name}=${quoted(value)}`);
      const bearer = `Bearer ${[`error_description=${note}`, ...pairs].join(between)}`;
      const { scope, error } = readChallenge([...before, bearer, ...after].join(', '));
      expect({ scope, error }).toEqual({ ...params });
    },
  );

  const header = fc.constant('Bearer resource_metadata="https://a.example/b", scope="c"');
  fuzz('ends on any text', [damaged(header)], (text) => {
    expect(readChallenge(text).resourceMetadataUrl ?? new URL('a:')).toBeInstanceOf(URL);
  });
});

describe('a moment', () => {
  const date = fc.date({
    min: new Date('0001-01-02'),
    max: new Date('9999-12-30'),
    noInvalidDate: true,
  });
  const inZone = (time, hours) =>
    new Date(+time + hours * 3_600_000)
      .toISOString()
      .replace('Z', `${hours < 0 ? '-' : '+'}${String(Math.abs(hours)).padStart(2, '0')}:00`);
  fuzz('is the same in any zone', [date, fc.integer({ min: -12, max: 14 })], (time, hours) => {
    for (const plus of ['+', ' '])
      expect(+timeIn(inZone(time, hours).replace('+', plus), 'at')).toBe(+time);
  });

  const mistyped = damaged(
    date.map((time) => inZone(time, 2)),
    ['0', '9', '31', '60', '-', ':', 'Z', ' '],
  );
  fuzz(
    'is a real time or a refusal',
    [mistyped],
    (text) => {
      const { value, error } = attempt(() => timeIn(text, 'at'));
      if (error) return expect(error).toBeInstanceOf(Refusal);
      expect(+value).not.toBeNaN();
      const day = text.slice(0, 10);
      expect(new Date(day).toISOString().slice(0, 10)).toBe(day);
    },
    1000,
  );
});
