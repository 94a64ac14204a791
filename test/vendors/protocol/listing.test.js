import { tool } from '../../support/mock-vendor.js';
import { connectMock, namesOf } from './rig.js';

const many = (count, more) => Array.from({ length: count }, (_, n) => tool(`t${n}`, more));
const schema = (more) => ({ inputSchema: { type: 'object', ...more } });
const marked = (type, name) => ({ type, 'x-mcp-header': name });

async function listed(result, options) {
  const { vendor, list } = await connectMock(options);
  vendor.on('tools/list', (turn) =>
    turn.result(typeof result === 'function' ? result(turn.params.cursor) : result),
  );
  return list();
}

describe('F17 a malformed tool', () => {
  const bad = (more) => JSON.stringify(tool('bad', more));

  it.each(
    [
      [bad({ inputSchema: { anyOf: [{ type: 'object' }] } }), /"type": "object"/],
      [bad({ inputSchema: { type: 'array' } }), /"type": "object"/],
      [bad({ inputSchema: null }), /no inputSchema/],
      [bad(schema({ properties: [] })), /"properties"/],
      [bad(schema({ properties: { a: 'string' } })), /"properties"/],
      [bad(schema({ required: true })), /"required"/],
      [bad({ outputSchema: 'text' }), /outputSchema/],
      [bad({ execution: { taskSupport: 'required' } }), /only as a task/],
      [bad({ description: 7 }), /description/],
      [bad({ annotations: { destructiveHint: 'true' } }), /destructiveHint/],
      [bad(schema({ properties: { a: marked('string', 'A b') } })), /header name/],
      [bad(schema({ properties: { a: marked('number', 'A') } })), /not a string/],
      [bad(schema({ properties: { a: { items: marked('string', 'A') } } })), /plain property/],
      [
        bad(schema({ properties: { a: marked('string', 'A'), b: marked('string', 'a') } })),
        /twice/,
      ],
      [bad({ name: 'a\u0000b' }), /control character/],
      [bad({ name: 'n'.repeat(257) }), /longer than 256/],
      [bad({ name: 7 }), /no name/],
      ['null', /no name/],
      ['{"name":"bad","inputSchema":{"type":"string","type":"object"}}', /repeats a key/],
      [`${bad()},${bad({ description: 'Other.' })},${bad()}`, /listed twice/],
      [`{"name":"bad","inputSchema":${'['.repeat(50_000)}${']'.repeat(50_000)}}`, /nested/],
    ].map(([entry, reason]) => [reason, entry]),
  )('is set aside alone: %s', async (reason, entry) => {
    const [first, last] = many(2).map((definition) => JSON.stringify(definition));
    const listing = await listed(`{"tools":[${first},${entry},${last}]}`);
    expect(namesOf(listing)).toEqual(['t0', 't1']);
    expect(listing.setAside).toEqual([
      { name: expect.any(String), reason: expect.stringMatching(reason) },
    ]);
  });

  it('is not one that only writes null, or names a property x-mcp-header', async () => {
    const kept = tool('a', schema({ properties: { 'x-mcp-header': { type: 'string' } } }));
    const given = { ...kept, title: null, annotations: { readOnlyHint: null }, _meta: { a: 1 } };
    const [{ definition, json }] = (await listed({ tools: [given] })).tools;
    expect(definition).toEqual({ ...kept, annotations: {} });
    expect(JSON.parse(json)).toEqual(definition);
  });

  it('is not one that may run as a task', async () => {
    const tools = [tool('a', { execution: { taskSupport: 'optional' } })];
    expect(namesOf(await listed({ tools }))).toEqual(['a']);
  });

  it('is not one whose x-mcp-header is never used', async () => {
    const tools = [tool('a', schema({ properties: { a: marked('number', 'A') } }))];
    expect(namesOf(await listed({ tools }, { generation: 'sessions' }))).toEqual(['a']);
  });
});

describe('F18 pages', () => {
  const page = (name, nextCursor) => ({ tools: name ? [tool(name)] : [], nextCursor });

  it.each([
    ['repeats', { 2: page('b', '3'), 3: page('c', '3') }],
    ['goes round', { 2: page('b', '3'), 3: page('c', '2') }],
  ])('stop where a cursor %s, with each tool once and a warning', async (_, pages) => {
    const listing = await listed((cursor) => pages[cursor] ?? page('a', '2'));
    expect(namesOf(listing)).toEqual(['a', 'b', 'c']);
    expect(listing.warnings).toEqual([expect.stringMatching(/cursor/)]);
  });

  it('may be empty, overlap, or have an empty cursor', async () => {
    const pages = { '': page(undefined, '"'), '"': page('a', 'z'), z: page('b', null) };
    const listing = await listed((cursor) => pages[cursor] ?? page('a', ''));
    expect(namesOf(listing)).toEqual(['a', 'b']);
    expect(listing.warnings).toEqual([expect.stringMatching(/more than once/)]);
  });

  it('give no listing at all if one fails', async () => {
    const pages = (cursor) => (cursor ? {} : page('a', '2'));
    await expect(listed(pages)).rejects.toMatchObject({ code: 'vendor_protocol' });
  });
});

it.each([
  [
    'F20',
    '{"type":"object","properties":{"n":{"$ref":"#/$defs/N"}},"$defs":{"N":{"items":{"$ref":"#/$defs/N"}}}}',
  ],
  [
    'F20',
    '{"type":"object","properties":{"a":{"$ref":"#/definitions/A"},"b":{"$ref":"#"}},"definitions":{"A":{}}}',
  ],
  ['F21', '{"$schema":"http://json-schema.org/draft-07/schema#","type":"object"}'],
  ['F25', '{"type":"object","properties":{"n":{"maximum":9223372036854775807}}}'],
])('%s a schema passes unchanged, and its tool is callable: %s', async (_, text) => {
  const json = `{"name":"a","inputSchema":${text},"outputSchema":${text}}`;
  const { vendor, list, call } = await connectMock();
  vendor.on('tools/list', (turn) => turn.result(`{"tools":[${json}]}`));
  const { tools } = await list();
  expect(tools).toEqual([{ json, definition: JSON.parse(json) }]);
  expect(await call({ inputSchema: tools[0].definition.inputSchema })).toMatchObject({
    kind: 'answered',
  });
});

describe('F22 a thousand tools in one 3 MB event', () => {
  const tools = many(1000, { description: 'x'.repeat(3000) });
  const streamed = async (options) => {
    const { vendor, list } = await connectMock(options);
    vendor.on('tools/list', (turn) => turn.stream().result({ tools }));
    return list();
  };

  it('are all listed', async () => {
    expect(namesOf(await streamed())).toEqual(tools.map(({ name }) => name));
  });

  it('are a size error past the cap', async () => {
    await expect(streamed({ maxResultBytes: 2_000_000 })).rejects.toMatchObject({
      code: 'vendor_too_large',
      message: expect.stringContaining('2000000 bytes'),
    });
  });
});

describe('limits on a listing', () => {
  const pages =
    (count) =>
    (cursor = '1') => ({
      tools: [tool(`t${cursor}`, { description: 'x'.repeat(900) })],
      nextCursor: Number(cursor) < count ? String(Number(cursor) + 1) : undefined,
    });

  it.each([
    [{ maxTools: 5 }, 'COUNTERSIGN_MAX_TOOLS'],
    [{ maxListingPages: 5 }, 'COUNTERSIGN_MAX_LISTING_PAGES'],
    [{ maxResultBytes: 5600 }, 'COUNTERSIGN_MAX_RESULT_BYTES'],
  ])('%j counts across pages', async (settings, name) => {
    expect((await listed(pages(5), settings)).tools).toHaveLength(5);
    await expect(listed(pages(6), settings)).rejects.toThrow(name);
  });

  it('end one that is never answered', async () => {
    const { vendor, list } = await connectMock({ vendorListingSeconds: 1 });
    vendor.on('tools/list', (turn) => turn.write(':\n\n'));
    await expect(list()).rejects.toMatchObject({ code: 'vendor_timeout' });
  });
});
