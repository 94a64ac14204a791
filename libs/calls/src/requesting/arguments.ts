import type { PassValues } from '#api';
import { isObject, JsonDocument, membersOf, objectOf } from '#json';
import {
  canonicalJson,
  quoteLongNumbers,
  Refusal,
  type GrantOptions,
  type JsonObject,
} from '#policy';

const WHOLE_NUMBER = /^(?:0|-?[1-9]\d*)$/;

/** `json` is what is stored, shown and sent. `value` is only for checks, and rounds long numbers. */
export interface Arguments {
  json: string;
  value: JsonObject;
  hasLongNumber: boolean;
}

/** The arguments that stand at a path in a request, where `value` was found. */
export function argumentsAt(document: JsonDocument, value: unknown, ...path: string[]): Arguments {
  if (value === undefined || value === null) return { json: '{}', value: {}, hasLongNumber: false };
  const json = document.textAt(...path);
  if (json && isObject(value)) return { json, value, hasLongNumber: document.hasLongNumber };
  throw new Refusal('invalid', 'invalid_input', 'arguments must be a JSON object.');
}

export function argumentsIn(json: string): Arguments {
  const document = JsonDocument.read(json, Infinity);
  return argumentsAt(document, document.value);
}

/** The same text for the same arguments, whatever their spacing and order of keys. */
export function identityOf({ json, value, hasLongNumber }: Arguments): string {
  // `value` tells a number from a string, and the quoted copy has each number's digits in its place.
  const quoted = hasLongNumber ? quoteLongNumbers(json) : json;
  return canonicalJson(value) + (quoted === json ? '' : canonicalJson(JSON.parse(quoted)));
}

/** Drops whatever the model gave for the bound arguments, and fills them from the pass. */
export function bindArguments(
  given: Arguments,
  schema: JsonObject,
  bind: GrantOptions['bind'],
  values: PassValues,
): Arguments {
  const members = membersOf(given.json);
  const declared = isObject(schema.properties) ? schema.properties : {};
  for (const [name, field] of Object.entries(bind)) {
    // Some vendors read keys without regard to case, and would take the model's.
    for (const key of members.keys())
      if (key === name || (folded(key) === folded(name) && !Object.hasOwn(declared, key)))
        members.delete(key);
    const value = values[field];
    const property = Object.hasOwn(declared, name) ? declared[name] : undefined;
    if (value === undefined || (!property && schema.additionalProperties === false)) continue;
    const wantsNumber =
      isObject(property) && ['integer', 'number'].includes(property.type as string);
    members.set(name, wantsNumber && WHOLE_NUMBER.test(value) ? value : JSON.stringify(value));
  }
  const json = objectOf(members);
  return argumentsIn(json);
}

function folded(key: string): string {
  return key.toUpperCase().toLowerCase();
}
