import { problemsWith } from './schema-check.js';

const object = (properties, more = {}) => ({ type: 'object', properties, ...more });

it('follows references, recursive ones too', () => {
  const node = object({ name: { type: 'string' }, child: { $ref: '#/definitions/node' } });
  const schema = object({ tree: { $ref: '#/definitions/node' } }, { definitions: { node } });
  expect(problemsWith({ tree: { child: { name: 'a' } } }, schema)).toBeUndefined();
  expect(problemsWith({ tree: { child: { name: 1 } } }, schema)).toBe(
    'arguments/tree/child/name must be string',
  );
});

it('reads a schema in the dialect that it names', () => {
  const pair = { type: 'array', items: [{ type: 'string' }] };
  const schema = object({ pair }, { $schema: 'http://json-schema.org/draft-07/schema#' });
  expect(problemsWith({ pair: [1] }, schema)).toBe('arguments/pair/0 must be string');
});

it('finds repeated items, but not among numbers whose digits were lost', () => {
  const schema = object({ ids: { type: 'array', uniqueItems: true } });
  expect(
    problemsWith(
      {
        ids: [
          { a: 1, b: 2 },
          { b: 2, a: 1 },
        ],
      },
      schema,
    ),
  ).toMatch(/must not repeat/);
  expect(
    problemsWith(JSON.parse('{"ids":[9007199254740993,9007199254740992]}'), schema),
  ).toBeUndefined();
});

it.each([
  ['😀', 'must NOT have fewer than 2 characters'],
  ['ab', undefined],
  ['😀😀😀', undefined],
  ['a😀bc', 'must NOT have more than 3 characters'],
  ['abcdefgh', 'must NOT have more than 3 characters'],
])('counts the characters of %s, not its units', (text, problem) => {
  const schema = object({ text: { minLength: 2, maxLength: 3 } });
  expect(problemsWith({ text }, schema)).toBe(problem && `arguments/text ${problem}`);
});

const branch = (key) => object({ a: { $ref: '#' } }, { required: [key] });
const deep = JSON.parse(`${'{"a":'.repeat(100)}{}${'}'.repeat(100)}`);

it.each([
  ['a decimal multiple', object({ a: { multipleOf: 0.01 } }), { a: 19.99 }],
  ['a lookahead', object({ a: { pattern: '^(?!x)' } }), { a: 'x' }],
  ['a reference to nowhere', object({ a: { $ref: 'https://example.com/a.json' } }), { a: 1 }],
  ['a schema that is only itself', { allOf: [{ $ref: '#' }] }, {}],
  ['a check of exponential cost', { anyOf: [branch('x'), branch('y')] }, deep],
])('does not refuse a call over %s', (_, schema, value) => {
  expect(problemsWith(value, schema)).toBeUndefined();
});
