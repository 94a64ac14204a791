import { isObject, membersOf, objectOf, outline, type Span } from '#json';
import type { JsonObject } from '#policy';
import { itemsOf } from '../protocol/messages.js';

/** An argument that a schema's `x-mcp-header` asks to have repeated in a header. */
interface Mirrored {
  header: string;
  path: string[];
}

interface Plan {
  mirrored: Mirrored[];
  problem?: string;
  /** A mark is on a list of types, such as a nullable one. A vendor gets that header all the same. */
  isLoose?: boolean;
}

const KEYWORD = 'x-mcp-header';
const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const PLAIN = /^(?!=\?base64\?.*\?=$)[!-~](?:[ -~]*[!-~])?$/;
const VISIBLE = /^[\t -~]*$/;
const ENCODED = /^=\?base64\?(.*)\?=$/;
const PRIMITIVES: unknown[] = ['string', 'integer', 'boolean'];
const DATA = new Set(['const', 'default', 'enum', 'examples']);
const NAMED = new Set(['$defs', 'definitions', 'patternProperties', 'dependentSchemas']);

const plans = new WeakMap<JsonObject, Plan>();

/** The `Mcp-Name` and `Mcp-Param-*` headers of a call, as names and values in turn. */
export function mirrorOf(tool: string, inputSchema: JsonObject, argumentsJson: string): string[] {
  const headers = ['mcp-name', encoded(tool)];
  const { mirrored } = planOf(inputSchema);
  if (mirrored.length === 0) return headers;
  for (const [header, json] of argumentsFor(mirrored, argumentsJson)) {
    const value = headerValue(json);
    if (value !== undefined) headers.push(header, encoded(value));
  }
  return headers;
}

/** The first `Mcp-Param-*` header that differs from its argument. Those in `unseen` need none. */
export function mismatchedHeader(
  headers: NodeJS.Dict<string | string[]>,
  inputSchema: JsonObject,
  argumentsJson: string,
  unseen: object = {},
): string | undefined {
  const { mirrored } = planOf(inputSchema);
  if (mirrored.length === 0 || !suitsClients(inputSchema)) return undefined;
  const seen = mirrored.filter(({ path }) => !Object.hasOwn(unseen, path[0]!));
  return argumentsFor(seen, argumentsJson).find(([name, json]) => !says(headers[name], json))?.[0];
}

/** What a header of the protocol says, or nothing if it is malformed. */
export function decodedHeader(header: unknown): string | undefined {
  if (typeof header !== 'string' || !VISIBLE.test(header)) return undefined;
  const base64 = ENCODED.exec(header)?.[1];
  if (base64 === undefined) return header;
  // Node's decoder skips what it cannot read, where another reader might not.
  const text = Buffer.from(base64, 'base64').toString();
  return Buffer.from(text).toString('base64') === base64 ? text : undefined;
}

/** Why a schema's `x-mcp-header` annotations make its tool invalid, if they do. */
export function mirrorProblem(inputSchema: JsonObject): string | undefined {
  return planOf(inputSchema).problem;
}

/** The schema's text as agents see it. Clients drop a tool for one mark that they think invalid. */
export function withSoundMarks(inputSchema: JsonObject, json: string): string {
  return suitsClients(inputSchema) ? json : unmarked(json);
}

function suitsClients(inputSchema: JsonObject): boolean {
  const { problem, isLoose } = planOf(inputSchema);
  return !problem && !isLoose;
}

function unmarked(json: string, holdsNames = false): string {
  if (!json.includes(KEYWORD)) return json;
  if (json.startsWith('['))
    return `[${itemsOf(json)
      .map((item) => unmarked(item))
      .join()}]`;
  if (!json.startsWith('{')) return json;
  const members = membersOf(json);
  if (!holdsNames) members.delete(KEYWORD);
  for (const [key, value] of members)
    if (holdsNames) members.set(key, unmarked(value));
    else if (!DATA.has(key))
      members.set(key, unmarked(value, key === 'properties' || NAMED.has(key)));
  return objectOf(members);
}

function planOf(schema: JsonObject): Plan {
  let plan = plans.get(schema);
  if (!plan) {
    plans.set(schema, (plan = { mirrored: [] }));
    collect(schema, [], plan);
  }
  return plan;
}

/** `path` is unset once the way from the root has left `properties`. */
function collect(schema: unknown, path: string[] | undefined, plan: Plan): void {
  if (Array.isArray(schema)) for (const item of schema) collect(item, undefined, plan);
  if (!isObject(schema)) return;
  for (const [keyword, value] of Object.entries(schema)) {
    if (keyword === KEYWORD) add(schema, path, plan);
    else if ((keyword === 'properties' || NAMED.has(keyword)) && isObject(value)) {
      const parent = keyword === 'properties' ? path : undefined;
      for (const [name, child] of Object.entries(value))
        collect(child, parent && [...parent, name], plan);
    } else if (!DATA.has(keyword)) collect(value, undefined, plan);
  }
}

function add(schema: JsonObject, path: string[] | undefined, plan: Plan): void {
  const name = schema[KEYWORD];
  const types = [schema.type].flat().filter((type) => type !== 'null');
  plan.isLoose ||= Array.isArray(schema.type);
  const header = typeof name === 'string' ? name.toLowerCase() : '';
  if (typeof name !== 'string' || !TOKEN.test(name)) plan.problem = 'is not a valid header name';
  else if (!path?.length) plan.problem = 'is not on a plain property';
  else if (types.length === 0 || !types.every((type) => PRIMITIVES.includes(type)))
    plan.problem = 'is on a property that is not a string, an integer or a boolean';
  else if (plan.mirrored.some((other) => other.header === header)) plan.problem = 'is used twice';
  else plan.mirrored.push({ header, path });
}

/** Each header's name, with its argument as JSON text. */
function argumentsFor(mirrored: Mirrored[], argumentsJson: string): [string, string][] {
  const levels = mirrored.reduce((most, { path }) => Math.max(most, path.length), 0);
  const { root } = outline(argumentsJson, levels, Infinity);
  return mirrored.map(({ header, path }) => {
    const span = path.reduce<Span | undefined>((parent, key) => parent?.children?.get(key), root);
    return [`mcp-param-${header}`, span ? argumentsJson.slice(span.start, span.end) : 'null'];
  });
}

function says(header: unknown, json: string): boolean {
  const value = headerValue(json);
  if (value === undefined) return header === undefined;
  const text = decodedHeader(header);
  // 42.0 is the number 42, but not the text "42".
  return text === value || (/^-?\d/.test(json) && text?.replace(/\.0+$/, '') === value);
}

function headerValue(json: string): string | undefined {
  const value: unknown = JSON.parse(json);
  if (typeof value === 'object') return undefined;
  if (typeof value === 'string') return value;
  return typeof value === 'number' && Number.isSafeInteger(value) ? String(value) : json;
}

function encoded(value: string): string {
  return value === '' || PLAIN.test(value)
    ? value
    : `=?base64?${Buffer.from(value).toString('base64')}?=`;
}
