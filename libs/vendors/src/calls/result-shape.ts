import { isObject } from '#json';
import type { JsonObject } from '#policy';

/** The fields that each kind of content must have as text. A kind that is not here passes. */
const TEXT_FIELDS = new Map([
  ['text', ['text']],
  ['image', ['data', 'mimeType']],
  ['audio', ['data', 'mimeType']],
  ['resource_link', ['uri', 'name']],
]);

/** Why a tool's result cannot be trusted to say what happened, if it cannot. `null` counts as left out. */
export function faultInResult({ content, isError }: JsonObject): string | undefined {
  if (typeof (isError ?? false) !== 'boolean') return 'its isError is neither true nor false';
  if (content === undefined || content === null) return undefined;
  if (!Array.isArray(content)) return 'its content is not a list';
  return content.every(isBlock)
    ? undefined
    : 'an item of its content lacks a field that its type needs';
}

function isBlock(block: unknown): boolean {
  if (!isObject(block) || typeof block.type !== 'string') return false;
  if (block.type !== 'resource')
    return TEXT_FIELDS.get(block.type)?.every((key) => typeof block[key] === 'string') ?? true;
  const { resource } = block;
  if (!isObject(resource)) return false;
  return typeof resource.uri === 'string' && typeof (resource.text ?? resource.blob) === 'string';
}
