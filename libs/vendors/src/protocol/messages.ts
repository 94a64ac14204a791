import { isObject, membersOf, NestedTooDeep, outline } from '#json';
import type { JsonObject } from '#policy';

export const METHOD_NOT_FOUND = -32601;
export const UNSUPPORTED_VERSION = -32022;

const LONG_TEXT = 1024 * 1024;
/** Twice the most that MAX_NESTING can be. */
const MAX_PARSED_DEPTH = 2000;
const MAX_BATCH = 10_000;

/** One JSON-RPC message. Values are passed on from `text`, because `value` rounds large numbers. */
export interface Message {
  text: string;
  value: JsonObject;
}

/** The message in a text, or those of a 2025-03-26 batch. Anything else gives none. */
export function readMessages(text: string): Message[] {
  let value: unknown;
  try {
    value = isBottomless(text) ? headOf(text) : JSON.parse(text);
  } catch {
    return [];
  }
  if (isObject(value)) return [{ text, value }];
  if (!Array.isArray(value) || value.length > MAX_BATCH) return [];
  return itemsOf(text).flatMap((item, index) => {
    const member: unknown = value[index];
    return isObject(member) ? { text: item, value: member } : [];
  });
}

/** Parsing megabytes of `[[[[` takes a hundred times their size. */
function isBottomless(text: string): boolean {
  try {
    if (text.length > LONG_TEXT) outline(text, 0, MAX_PARSED_DEPTH);
    return false;
  } catch (error) {
    return error instanceof NestedTooDeep;
  }
}

/** Enough for the answer to find its request, which then refuses the text. */
function headOf(text: string): JsonObject {
  return { id: JSON.parse(membersOf(text).get('id')!.slice(0, 1000)) as unknown, result: {} };
}

/** The items of a valid JSON array, each as its exact text. */
export function itemsOf(arrayText: string): string[] {
  const spans = outline(arrayText, 1, Infinity, true).root.children?.values() ?? [];
  return Array.from(spans, ({ start, end }) => arrayText.slice(start, end));
}

/** Answers a ping, and declines sampling, elicitation, roots and all else that a vendor asks. */
export function replyTo({ id, method }: JsonObject): string {
  const answer =
    method === 'ping'
      ? { result: {} }
      : method === 'elicitation/create'
        ? { result: { action: 'decline' } }
        : { error: { code: METHOD_NOT_FOUND, message: 'This client takes no requests.' } };
  return JSON.stringify({ jsonrpc: '2.0', id, ...answer });
}

export function notification(method: string, params?: JsonObject): string {
  return JSON.stringify({ jsonrpc: '2.0', method, params });
}
