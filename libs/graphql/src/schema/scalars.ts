import {
  getNullableType,
  GraphQLError,
  GraphQLScalarType,
  isInputObjectType,
  isListType,
  Kind,
  type GraphQLType,
  type ValueNode,
} from 'graphql';
import { outline, RawJson, stringify } from '#json';

export const JsonScalar = new GraphQLScalarType({
  name: 'JSON',
  description: 'Any JSON value. Numbers keep their digits, however many they have.',
  parseValue: (value) => value,
  parseLiteral: (node, variables) => new RawJson(jsonOf(node, variables ?? {})),
});

export const DateTimeScalar = new GraphQLScalarType({
  name: 'DateTime',
  description: 'An ISO time, such as 2027-03-01T09:00:00.000Z.',
});

export const SafeIntScalar = new GraphQLScalarType({
  name: 'SafeInt',
  description: 'A whole number that may be too large for Int, up to 2^53 - 1.',
  parseValue(value) {
    if (Number.isSafeInteger(value)) return value;
    throw new GraphQLError('SafeInt takes a whole number up to 9007199254740991.');
  },
});

/** A literal as JSON text. Its numbers are never parsed. */
function jsonOf(node: ValueNode, variables: Record<string, unknown>): string {
  switch (node.kind) {
    case Kind.INT:
    case Kind.FLOAT:
      return node.value;
    case Kind.NULL:
      return 'null';
    case Kind.VARIABLE:
      return stringify(variables[node.name.value] ?? null);
    case Kind.LIST:
      return `[${node.values.map((item) => jsonOf(item, variables)).join()}]`;
    case Kind.OBJECT: {
      const members = node.fields
        .filter(({ value }) => value.kind !== Kind.VARIABLE || value.name.value in variables)
        .map(({ name, value }) => `"${name.value}":${jsonOf(value, variables)}`);
      return `{${members.join()}}`;
    }
    default:
      return JSON.stringify(node.value);
  }
}

/** Parses a variable, but keeps as text each part whose type is JSON. */
export function exactValue(text: string, given: GraphQLType | undefined): unknown {
  const type = getNullableType(given);
  if (type === JsonScalar) return text === 'null' ? null : new RawJson(text);
  if (isListType(type) && !text.startsWith('[')) return exactValue(text, type.ofType);
  if (isListType(type)) return [...partsOf(text).values()].map((it) => exactValue(it, type.ofType));
  if (!isInputObjectType(type) || !text.startsWith('{')) return JSON.parse(text);
  const fields = type.getFields();
  return Object.fromEntries(
    [...partsOf(text)].map(([name, part]) => [name, exactValue(part, fields[name]?.type)]),
  );
}

/** The text of each member of an object, or item of a list. */
export function partsOf(text: string): Map<string, string> {
  const { children = [] } = outline(text, 1, Infinity, true).root;
  return new Map([...children].map(([key, { start, end }]) => [key, text.slice(start, end)]));
}
