import { placesIn, unescaped } from './escapes.js';
import type { Needle } from './needles.js';

const HIDDEN = '[hidden]';
const WORD = /[\p{L}\p{N}_]/u;
const BASE64 = /[\w+/-]/;

type Range = [start: number, end: number];

/** Replaces a vendor's address and secrets, however they are spelled, by `[hidden]`. */
export class Hider {
  private readonly needles: Needle[];
  /** The fewest texts of which one must be present for anything to be hidden. */
  private readonly signs: string[];

  constructor(needles: readonly Needle[]) {
    // An empty text is found everywhere, and the search for it would never end.
    const forms = needles
      .filter(({ text }) => text)
      .flatMap((needle) => [needle, { ...needle, text: unescaped(needle.text) }]);
    this.needles = [...new Map(forms.map((form) => [form.kind + form.text, form])).values()];
    const texts = [...new Set(forms.map(({ text }) => plainestPart(text)))];
    this.signs = texts.filter(
      (text) => !texts.some((part) => part !== text && text.includes(part)),
    );
  }

  text(text: string): string {
    return this.suspects(text) ? this.replace(text, this.needles) : text;
  }

  /** Takes valid JSON and leaves it valid. What holds no secret keeps its exact text. */
  json(json: string): string {
    if (!this.suspects(json)) return json;
    // A short password that happens to be a key's name must not break the shape of a result.
    const long = this.needles.filter(({ kind }) => kind !== 'word');
    const starts = /"|-?\d[\d.e+-]*/gi;
    const colon = /\s*:/y;
    let hidden = '';
    let copied = 0;
    for (let found; (found = starts.exec(json));) {
      const isString = found[0] === '"';
      if (isString) starts.lastIndex = endOfString(json, found.index);
      const token = json.slice(found.index, starts.lastIndex);
      if (!this.suspects(token)) continue;
      colon.lastIndex = starts.lastIndex;
      const value = isString ? (JSON.parse(token) as string) : token;
      const replaced = this.replace(value, !isString || colon.test(json) ? long : this.needles);
      if (replaced === value) continue;
      hidden += json.slice(copied, found.index) + JSON.stringify(replaced);
      copied = starts.lastIndex;
    }
    return hidden + json.slice(copied);
  }

  /** In JSON text, undoing JSON's own escapes can bring the string's escapes to light. */
  private suspects(text: string, layers = 2): boolean {
    for (const sign of this.signs) if (text.includes(sign)) return true;
    const plain = layers > 0 ? unescaped(text) : text;
    return plain !== text && this.suspects(plain, layers - 1);
  }

  private replace(text: string, needles: readonly Needle[]): string {
    const placeOf = placesIn(text);
    const plain = unescaped(text);
    const ranges = rangesIn(plain, needles).map(([from, to]): Range => [
      placeOf(from),
      placeOf(to),
    ]);
    // Undoing escapes can also break up a secret, such as one that follows a percent sign.
    const secrets = plain === text ? [] : needles.filter(({ kind }) => kind !== 'site');
    let hidden = '';
    let copied = 0;
    for (const [start, end] of merged([...ranges, ...rangesIn(text, secrets)])) {
      hidden += text.slice(copied, start) + HIDDEN;
      copied = end;
    }
    return hidden + text.slice(copied);
  }
}

/** The longest part that JSON writes as it is, so that it shows however the rest was escaped. */
function plainestPart(text: string): string {
  return text
    .split(/["\\\p{Cc}]/u)
    .reduce((best, part) => (part.length > best.length ? part : best));
}

function rangesIn(text: string, needles: readonly Needle[]): Range[] {
  const ranges: Range[] = [];
  for (const needle of needles) {
    for (let at = text.indexOf(needle.text); at >= 0;) {
      const range = rangeAt(text, at, needle);
      if (range) ranges.push(range);
      at = text.indexOf(needle.text, range ? range[1] : at + 1);
    }
  }
  return merged(ranges);
}

function rangeAt(text: string, at: number, needle: Needle): Range | undefined {
  let [start, end] = [at, at + needle.text.length];
  const [before, after] = [text.charAt(start - 1), text.slice(end, end + 2)];
  switch (needle.kind) {
    case 'anywhere':
      return [start, end];
    case 'word':
      return WORD.test(before) || WORD.test(after.charAt(0)) ? undefined : [start, end];
    case 'base64':
      while (BASE64.test(text.charAt(start - 1))) start--;
      while (BASE64.test(text.charAt(end))) end++;
      while (text.charAt(end) === '=') end++;
      return [start, end];
    case 'site':
      if (/[\w.@-]/.test(before) || /^(?:[\w-]|[./]\w)/.test(after)) return undefined;
      break;
    case 'address':
      if (/^\w/.test(after) && /\w$/.test(needle.text)) return undefined;
  }
  const scheme = /https?:\/\/$/i.exec(text.slice(Math.max(0, start - 8), start));
  return [start - (scheme?.[0].length ?? 0), end];
}

function merged(ranges: Range[]): Range[] {
  const result: Range[] = [];
  for (const [start, end] of ranges.sort((a, b) => a[0] - b[0])) {
    const last = result.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else result.push([start, end]);
  }
  return result;
}

function endOfString(json: string, start: number): number {
  const marks = /["\\]/g;
  marks.lastIndex = start + 1;
  while (marks.exec(json)?.[0] === '\\') marks.lastIndex++;
  return marks.lastIndex || json.length;
}
