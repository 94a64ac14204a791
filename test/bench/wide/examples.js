import { Ajv } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';

/** Below this depth only what is required is filled in, which ends schemas that refer to themselves. */
const [fullDepth, maxDepth] = [3, 12];
/** A string is the first of these that fits its pattern. */
const texts = [
  'The parcel left on Monday',
  'order-48213',
  '48213',
  '2026-03-02',
  '2026-03-02T09:30:00Z',
  'buyer@example.com',
  '0d9c8a52-6f1e-4b7a-9c3d-2e5f7a1b8c40',
  '5f1e4b7a9c3d2e5f7a1b8c40',
  '#1a2b3c',
];

/** Arguments that the schema accepts: with its optional fields if possible. Nothing if none are found. */
export function argumentsFor(inputSchema) {
  const { $schema = '', ...schema } = inputSchema;
  const options = { strict: false, validateSchema: false, validateFormats: false };
  const accepts = new ($schema.includes('draft-0') ? Ajv : Ajv2020)(options).compile(schema);
  return [0, fullDepth]
    .map((depth) => exampleOf(schema, schema, depth))
    .find((one) => accepts(one));
}

function exampleOf(schema, root, depth) {
  if (depth > maxDepth) return null;
  const { $ref, anyOf, oneOf, allOf, ...own } = schema;
  const part = $ref ? resolve($ref, root) : (anyOf ?? oneOf ?? allOf)?.[0];
  if (part) return exampleOf({ ...own, ...part }, root, depth + 1);
  if ('const' in own) return own.const;
  if (own.enum) return own.enum[0];
  const within = (inner = {}) => exampleOf(inner, root, depth + 1);
  switch ([own.type].flat()[0] ?? (own.properties ? 'object' : 'string')) {
    case 'object': {
      const { properties = {}, required = [] } = own;
      const names = depth < fullDepth ? [...Object.keys(properties), ...required] : required;
      return Object.fromEntries(names.map((name) => [name, within(properties[name])]));
    }
    case 'array':
      return Array.from({ length: own.minItems || 1 }, () => within(own.items));
    case 'integer':
    case 'number':
      return Math.min(own.maximum ?? Infinity, Math.max(1, own.minimum ?? 1));
    case 'boolean':
      return true;
    case 'null':
      return null;
    default: {
      const text = texts.find((one) => new RegExp(own.pattern ?? '', 'u').test(one)) ?? '';
      return text.padEnd(own.minLength ?? 0, 'a').slice(0, own.maxLength);
    }
  }
}

function resolve(pointer, root) {
  return pointer
    .split('/')
    .slice(1)
    .reduce((schema, step) => schema?.[step], root);
}
