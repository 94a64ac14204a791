import { membersOf, NestedTooDeep, objectOf, onOneLine, outline, type Span } from '#json';
import type { Hider } from '../hiding/hider.js';
import { resultOf } from '../protocol/handshake.js';
import type { Message } from '../protocol/messages.js';
import { notMcp, tooLarge } from '../protocol/setback.js';
import type { Outcome } from '../types.js';
import { faultInResult } from './result-shape.js';

const SERVER_INFO = 'io.modelcontextprotocol/serverInfo';

/** The outcome that a vendor's answer gives. Values are copied as text, never printed again. */
export function outcomeOf({ text, value }: Message, hider: Hider, maxNesting: number): Outcome {
  const result = resultOf(value);
  const { resultType, isError } = result;
  if (resultType === 'input_required')
    return {
      kind: 'failed',
      code: 'vendor_error',
      message:
        'The vendor asked for more input before it would run the call. A vendor may not ask anything of an agent or a person, so that was declined.',
    };
  if ((resultType ?? 'complete') !== 'complete') throw notMcp('its result is of an unknown type');
  const fault = faultInResult(result);
  if (fault) throw notMcp(fault);

  // Keys are written anew, so each is plain and appears once, with the value that was read above.
  const members: [string, string][] = [];
  for (const [key, { start, end }] of resultSpans(text, maxNesting)) {
    const member = key === '_meta' ? vendorsOwn(text.slice(start, end)) : text.slice(start, end);
    // Servers in Go write null for an empty list or an unset flag, and clients throw on it.
    if (member === 'null' && key === 'content') members.push([key, '[]']);
    else if (member === 'null' && key === 'isError') continue;
    else if (member && key !== 'resultType') members.push([key, member]);
  }
  const json = objectOf(members);
  const line = json.includes('\n') || json.includes('\r') ? onOneLine(json) : json;
  return { kind: 'answered', resultJson: hider.json(line), isError: isError === true };
}

function resultSpans(text: string, maxNesting: number): Iterable<[string, Span]> {
  try {
    return outline(text, 2, maxNesting + 1).root.children?.get('result')?.children ?? [];
  } catch (error) {
    if (!(error instanceof NestedTooDeep)) throw error;
    throw tooLarge(`a result nested more than ${maxNesting} deep`, 'MAX_NESTING');
  }
}

/** A `_meta` without the vendor's identity, and without keys that would pass for ours. */
function vendorsOwn(meta: string): string | undefined {
  if (!meta.startsWith('{')) return undefined;
  const kept = [...membersOf(meta)].filter(
    ([key]) => key !== SERVER_INFO && !key.toLowerCase().startsWith('countersign/'),
  );
  return kept.length > 0 ? objectOf(kept) : undefined;
}
