import { Refusal } from '#policy';
import { childrenOf, NestedTooDeep, outline, type Outline, type Span } from './outline.js';

/** Far enough down to reach a tool call's arguments. Deeper values are found when asked for. */
const LEVELS = 2;

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** A JSON text that every reader understands the same way, with its parts still as text. */
export class JsonDocument {
  private constructor(
    readonly text: string,
    /** Parsed in the usual way, so large numbers are rounded here and only here. */
    readonly value: unknown,
    readonly hasLongNumber: boolean,
    /** At every level, so it tells how much memory `value` takes. */
    readonly valueCount: number,
    private readonly root: Span,
  ) {}

  /** Refuses bad syntax, deep nesting and repeated keys. */
  static read(source: string | Uint8Array, maxDepth: number): JsonDocument {
    let text: string;
    let found: Outline;
    let value: unknown;
    try {
      text = typeof source === 'string' ? source : utf8.decode(source);
      found = outline(text, LEVELS, maxDepth);
      value = JSON.parse(text);
    } catch (error) {
      throw error instanceof NestedTooDeep
        ? new Refusal(
            'too_large',
            'nested_too_deep',
            `The JSON is nested more than ${maxDepth} levels deep. Send a flatter value.`,
          )
        : new Refusal(
            'malformed',
            'invalid_json',
            'The body is not JSON in UTF-8. Check its syntax.',
          );
    }
    const count = { keys: 0, values: 0 };
    addUp(value, count);
    if (count.keys !== found.keyCount)
      throw new Refusal(
        'malformed',
        'duplicate_key',
        'An object repeats a key, so readers could disagree on its value. Send each key once.',
      );
    return new JsonDocument(text, value, found.hasLongNumber, count.values, found.root);
  }

  /** The exact text of the value at a path of keys and indexes. */
  textAt(...path: string[]): string | undefined {
    let span: Span | undefined = this.root;
    for (const key of path) {
      // A list may have millions of items, so they are found only when one is asked for.
      if (span) span.children ??= childrenOf(this.text, span, /^\d+$/.test(key));
      span = span?.children?.get(key);
    }
    return span && this.text.slice(span.start, span.end);
  }
}

function addUp(value: unknown, count: { keys: number; values: number }): void {
  count.values++;
  if (typeof value !== 'object' || value === null) return;
  const isArray = Array.isArray(value);
  const children: unknown[] = isArray ? value : Object.values(value);
  if (!isArray) count.keys += children.length;
  for (const child of children) addUp(child, count);
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
