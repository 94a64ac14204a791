import { Refusal } from '#policy';
import { itemSpans, NestedTooDeep, outline, type Span } from './outline.js';

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** A JSON text that every reader understands the same way, with its parts still as text. */
export class JsonDocument {
  private constructor(
    readonly text: string,
    /** Parsed in the usual way, so large numbers are rounded here and only here. */
    readonly value: unknown,
    readonly hasLongNumber: boolean,
    private readonly root: Span,
  ) {}

  /** Refuses bad syntax, deep nesting and repeated keys. `textAt` reaches `levels` levels down. */
  static read(source: string | Uint8Array, levels: number, maxDepth: number): JsonDocument {
    let document: JsonDocument;
    let keyCount: number;
    try {
      const text = typeof source === 'string' ? source : utf8.decode(source);
      const found = outline(text, levels, maxDepth);
      document = new JsonDocument(text, JSON.parse(text), found.hasLongNumber, found.root);
      keyCount = found.keyCount;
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
    if (countKeys(document.value) !== keyCount)
      throw new Refusal(
        'malformed',
        'duplicate_key',
        'An object repeats a key, so readers could disagree on its value. Send each key once.',
      );
    return document;
  }

  /** The exact text of the value at a path of keys and indexes. */
  textAt(...path: string[]): string | undefined {
    let span: Span | undefined = this.root;
    for (const key of path) {
      // A list may have millions of items, so they are found only when one is asked for.
      if (span && !span.children && /^\d+$/.test(key)) span.children = itemSpans(this.text, span);
      span = span?.children?.get(key);
    }
    return span && this.text.slice(span.start, span.end);
  }
}

function countKeys(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0;
  const isArray = Array.isArray(value);
  const children: unknown[] = isArray ? value : Object.values(value);
  let count = isArray ? 0 : children.length;
  for (const child of children) count += countKeys(child);
  return count;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
