import { randomBytes } from 'node:crypto';
import { spend } from './budget.js';
import { decimalOf, exactOf } from './values.js';

/** A double holds any number of up to 15 digits, and `JSON.parse` may round the others. */
const MAY_HAVE_LONG_NUMBER = /[:,[]\s*-?(?:[\d.]{16}|[\d.]{1,15}[eE])/;
const TOKEN = /\\.|"|(?<![\d.])-?(?:[\d.]{16}[\d.]*|[\d.]{1,15}(?=[eE]))(?:[eE][+-]?\d+)?/g;
/** Marks a string that stands for a long number. It is random, so no argument can pose as one. */
const LONG = randomBytes(9).toString('base64url');

/** A JSON object's text as a map, in which no key is special. */
export function readArguments(text: string): Map<string, Unread> {
  return mapOf(JSON.parse(quoteLongNumbers(text, LONG)) as object);
}

/** Valid JSON with each number that a double might round turned into a string, after `mark`. */
export function quoteLongNumbers(text: string, mark = ''): string {
  if (!MAY_HAVE_LONG_NUMBER.test(text)) return text;
  let isInString = false;
  return text.replace(TOKEN, (token) => {
    if (token === '"') isInString = !isInString;
    return isInString || token === '"' ? token : `"${mark}${token}"`;
  });
}

function mapOf(object: object): Map<string, Unread> {
  const map = new Map<string, Unread>();
  for (const [key, value] of Object.entries(object)) map.set(key, new Unread(value));
  return map;
}

/**
 * A part of the arguments. It becomes a CEL value only when a rule asks for it, so large arguments
 * cost what is read of them. Each reading costs the same, whatever another rule has read before.
 */
export class Unread {
  private items?: Unread[];
  private members?: Map<string, Unread>;

  constructor(private readonly parsed: unknown) {}

  read(): unknown {
    const { parsed } = this;
    if (typeof parsed === 'number')
      return Number.isInteger(parsed) ? BigInt(parsed) : decimalOf(parsed);
    if (typeof parsed === 'string' && parsed.startsWith(LONG)) {
      spend(4 + parsed.length / 8);
      return exactOf(parsed.slice(LONG.length));
    }
    if (typeof parsed !== 'object' || parsed === null) return parsed;
    if (!Array.isArray(parsed)) return (this.members ??= mapOf(parsed));
    spend(parsed.length / 2);
    this.items ??= parsed.map((item) => new Unread(item));
    return this.items.map((item) => item.read());
  }
}

export function valueOf(member: unknown): unknown {
  return member instanceof Unread ? member.read() : member;
}
