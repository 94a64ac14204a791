/**
 * Where a value sits in a JSON text. Arguments and results travel as slices of the text that
 * arrived, because parsing and printing them again would round large numbers.
 */
export interface Span {
  start: number;
  end: number;
  /** An object's members by key, for the levels asked for. With `withItems`, a list's by index. */
  children?: Map<string, Span>;
}

export interface Outline {
  root: Span;
  /** Object keys at every level, counting repeats. */
  keyCount: number;
  /** Whether some number is long enough that a double might not hold it. */
  hasLongNumber: boolean;
}

export class NestedTooDeep extends Error {}

const QUOTE = 0x22;
const COMMA = 0x2c;
const COLON = 0x3a;
const BACKSLASH = 0x5c;
const OPEN_ARRAY = 0x5b;
const CLOSE_ARRAY = 0x5d;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;
const EXACT_DIGITS = 15;
const MAYBE_LAST_QUOTE = /[^\\]"|\\\\"/g;

/**
 * Finds the values in the first `levels` levels of a JSON text, in one pass. It ends on any text
 * but does not check the syntax: trust the outline only of a text that `JSON.parse` accepts.
 */
export function outline(
  text: string,
  levels: number,
  maxDepth: number,
  withItems = false,
): Outline {
  const scanner = new Scanner(text, levels, maxDepth, withItems);
  const root = scanner.span(0);
  return { root, keyCount: scanner.keyCount, hasLongNumber: scanner.hasLongNumber };
}

/** The next level of a value that an outline has passed over. */
export function childrenOf(text: string, { start }: Span, withItems: boolean): Span['children'] {
  return new Scanner(text, 1, Infinity, withItems, start).span(0).children;
}

class Scanner {
  keyCount = 0;
  hasLongNumber = false;

  constructor(
    private readonly text: string,
    private readonly levels: number,
    private readonly maxDepth: number,
    private readonly withItems: boolean,
    private at = 0,
  ) {}

  span(depth: number): Span {
    const first = this.skipSpace();
    const start = this.at;
    let children: Span['children'];
    if (depth < this.levels && (first === OPEN_OBJECT || (first === OPEN_ARRAY && this.withItems)))
      children = this.children(depth + 1, first === OPEN_OBJECT);
    else this.skipValue(depth);
    return { start, end: this.at, children };
  }

  private children(depth: number, keyed: boolean): Map<string, Span> {
    if (depth > this.maxDepth) throw new NestedTooDeep();
    const children = new Map<string, Span>();
    this.at++;
    let next = this.skipSpace();
    while (next !== CLOSE_OBJECT && next !== CLOSE_ARRAY && this.at < this.text.length) {
      children.set(keyed ? this.key() : String(children.size), this.span(depth));
      next = this.skipSpace();
      if (next !== COMMA) break;
      this.at++;
      next = this.skipSpace();
    }
    this.at++;
    return children;
  }

  private key(): string {
    const start = this.at;
    this.skipString();
    const quoted = this.text.slice(start, this.at);
    this.skipSpace();
    this.at++;
    this.keyCount++;
    return quoted.includes('\\') ? (JSON.parse(quoted) as string) : quoted.slice(1, -1);
  }

  private skipValue(outerDepth: number): void {
    let depth = outerDepth;
    do {
      const code = this.text.charCodeAt(this.at);
      if (code === QUOTE) this.skipString();
      else if (!isDelimiter(code)) this.skipLiteral();
      else {
        this.at++;
        if (code === COLON) this.keyCount++;
        else if (code === CLOSE_OBJECT || code === CLOSE_ARRAY) depth--;
        else if ((code === OPEN_OBJECT || code === OPEN_ARRAY) && ++depth > this.maxDepth)
          throw new NestedTooDeep();
      }
    } while (depth > outerDepth && this.at < this.text.length);
  }

  private skipString(): void {
    const { text } = this;
    let quote = text.indexOf('"', this.at + 1);
    while (isEscaped(text, quote)) {
      // JSON inside a string has an escaped quote every few characters, and this passes over them.
      MAYBE_LAST_QUOTE.lastIndex = quote;
      quote = MAYBE_LAST_QUOTE.test(text) ? MAYBE_LAST_QUOTE.lastIndex - 1 : -1;
    }
    this.at = quote < 0 ? text.length : quote + 1;
  }

  private skipLiteral(): void {
    const { text, at: start } = this;
    let hasExponent = false;
    for (; this.at < text.length && !isDelimiter(text.charCodeAt(this.at)); this.at++)
      hasExponent ||= (text.charCodeAt(this.at) | 0x20) === 0x65;
    const isNumber = text.charCodeAt(start) <= 0x39;
    if (isNumber && (hasExponent || this.at - start > EXACT_DIGITS)) this.hasLongNumber = true;
  }

  private skipSpace(): number {
    while (this.text.charCodeAt(this.at) <= 0x20) this.at++;
    return this.text.charCodeAt(this.at);
  }
}

function isEscaped(text: string, at: number): boolean {
  let backslashes = 0;
  while (text.charCodeAt(at - 1 - backslashes) === BACKSLASH) backslashes++;
  return backslashes % 2 === 1;
}

function isDelimiter(code: number): boolean {
  return (
    code <= 0x20 ||
    code === COMMA ||
    code === COLON ||
    code === OPEN_ARRAY ||
    code === CLOSE_ARRAY ||
    code === OPEN_OBJECT ||
    code === CLOSE_OBJECT
  );
}
