import {
  Ajv,
  type ErrorObject,
  type FuncKeywordDefinition,
  type Options,
  type ValidateFunction,
} from 'ajv';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import ucs2length from 'ajv/dist/runtime/ucs2length.js';
import { LRUCache } from 'lru-cache';
import { RE2JS } from 're2js';
import { canonicalJson, type JsonObject } from '#policy';

const MAX_PROBLEMS = 5;
const MAX_DETAIL_LENGTH = 300;
const MAX_CHECK_MS = 200;
const SHARED_CHARACTERS = 1024 * 1024;

const OPTIONS: Options = {
  strict: false,
  meta: false,
  validateSchema: false,
  validateFormats: false,
  ownProperties: true,
  allErrors: true,
  multipleOfPrecision: 8,
  logger: false,
  code: {
    // Compiling is most of a tool's first call, and V8 tidies the code anyway.
    optimize: false,
    regExp: Object.assign(linearPattern, { code: 'linearPattern' }),
    // A schema that refers to itself can take exponential time, so each reference checks the clock.
    process: (source) => source.replaceAll('let vErrors = null;', 'self.keepTime();$&'),
  },
};

/** In place of Ajv's own, which compare every pair of items and count every character. */
const KEYWORDS: (FuncKeywordDefinition & { keyword: string })[] = [
  {
    keyword: 'uniqueItems',
    type: 'array',
    validate: hasNoRepeats,
    error: { message: 'must not repeat an item' },
  },
  {
    keyword: 'minLength',
    type: 'string',
    schemaType: 'number',
    validate: (limit: number, text: string) => hasCharacters(text, limit),
    error: { message: ({ schema }) => `must NOT have fewer than ${schema} characters` },
  },
  {
    keyword: 'maxLength',
    type: 'string',
    schemaType: 'number',
    validate: (limit: number, text: string) => !hasCharacters(text, limit + 1),
    error: { message: ({ schema }) => `must NOT have more than ${schema} characters` },
  },
];

const checks = new WeakMap<JsonObject, ValidateFunction | null>();
/** Workspaces connect the same vendors, and a vendor's tools repeat their schemas. */
const recentChecks = new LRUCache<string, { check: ValidateFunction | null }, JsonObject>({
  maxSize: SHARED_CHARACTERS,
  sizeCalculation: (_, text) => text.length,
  memoMethod: (_text, _stale, { context }) => ({ check: compile(context) }),
});
let deadline = 0;

/**
 * What is wrong with the arguments, in words for a model. The check spares reviewers calls that
 * would fail anyway: what it cannot judge is left to the vendor, and review does not rest on it.
 */
export function problemsWith(value: JsonObject, schema: JsonObject): string | undefined {
  let check = checks.get(schema);
  if (check === undefined) {
    ({ check } = recentChecks.memo(JSON.stringify(schema), { context: schema }));
    checks.set(schema, check);
  }
  deadline = performance.now() + MAX_CHECK_MS;
  try {
    if (!check || check(value)) return undefined;
  } catch {
    return undefined;
  }
  const problems = new Set(check.errors?.slice(0, MAX_PROBLEMS).map(describe));
  check.errors = null;
  return [...problems].join('; ');
}

function compile({ $schema, ...schema }: JsonObject): ValidateFunction | null {
  const dialect = typeof $schema === 'string' ? $schema : '';
  const Dialect = dialect.includes('draft-0') ? Ajv : dialect.includes('2019') ? Ajv2019 : Ajv2020;
  // An instance keeps all that it has compiled, so each schema gets its own.
  const ajv = new Dialect(OPTIONS).removeKeyword('id');
  for (const own of KEYWORDS) ajv.removeKeyword(own.keyword).addKeyword({ ...own, errors: false });
  try {
    return Object.assign(ajv, { keepTime }).compile({ ...schema, $async: false });
  } catch {
    return null;
  }
}

function keepTime(): void {
  if (performance.now() > deadline) throw new Error('The check took too long.');
}

/** A vendor's pattern runs on a model's text, so it must not be able to backtrack. */
function linearPattern(pattern: string): { test(text: string): boolean; toString(): string } {
  const toString = (): string => pattern;
  try {
    const compiled = RE2JS.compile(RE2JS.translateRegExp(pattern));
    return { test: (text) => compiled.test(text), toString };
  } catch {
    return { test: () => true, toString };
  }
}

/** A character is one or two units of `length`, which mostly settles it. */
function hasCharacters(text: string, count: number): boolean {
  return text.length >= count && (text.length >= 2 * count || ucs2length.default(text) >= count);
}

/** Items with long numbers may differ in digits lost here. */
function hasNoRepeats(isWanted: boolean, items: unknown[]): boolean {
  const texts = isWanted
    ? items.map(canonicalJson).filter((text) => !/\d{16}|\de\+/.test(text))
    : [];
  return new Set(texts).size === texts.length;
}

function describe({ instancePath, message, params }: ErrorObject): string {
  const { additionalProperty, unevaluatedProperty, allowedValues, allowedValue } = params;
  const detail: unknown =
    additionalProperty ?? unevaluatedProperty ?? allowedValues ?? allowedValue;
  const shown = detail === undefined ? '' : `: ${JSON.stringify(detail)}`;
  return `arguments${instancePath} ${message}${shown}`.slice(0, MAX_DETAIL_LENGTH).toWellFormed();
}
