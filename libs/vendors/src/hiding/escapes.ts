import { decodeHTMLStrict } from 'entities/decode';

/** One character as JSON, a URL or HTML may spell it, also when it was escaped more than once. */
const ESCAPE =
  /\\{1,8}(?:u([\da-f]{4})|\/)|%(?:25){0,2}([\da-f]{2})|&(?:amp;){0,2}(#x[\da-f]{1,8}|#\d{1,8}|[a-z][a-z\d]{1,30});/gi;
/** A place that no escape reaches across. */
const ESCAPE_START = /[%&]|(?<!\\)\\/g;
const PIECE_LENGTH = 65_536;

export function unescaped(text: string): string {
  const mayHaveAny =
    text.includes('%') || text.includes('&') || (text.includes('\\') && /\\[u/]/.test(text));
  if (!mayHaveAny) return text;
  // `replace` holds all its matches at once, which for millions takes gigabytes.
  let plain = '';
  for (let start = 0, end; start < text.length; start = end) {
    ESCAPE_START.lastIndex = start + PIECE_LENGTH;
    end = ESCAPE_START.exec(text)?.index ?? text.length;
    plain += text.slice(start, end).replace(ESCAPE, characterOf);
  }
  return plain;
}

/** Turns places in `unescaped(text)` into places in `text`. Ask in rising order. */
export function placesIn(text: string): (place: number) => number {
  const escapes = text.matchAll(ESCAPE);
  let next = escapes.next().value;
  let shift = 0;
  return (place) => {
    for (; next && next.index - shift < place; next = escapes.next().value)
      shift += next[0].length - characterOf(next[0], next[1], next[2], next[3]).length;
    return place + shift;
  };
}

function characterOf(_escape: string, unit?: string, byte?: string, entity?: string): string {
  if (entity) return decodeHTMLStrict(`&${entity};`);
  const hex = unit ?? byte;
  return hex ? String.fromCharCode(parseInt(hex, 16)) : '/';
}
