import { isObject, JsonDocument, membersOf, objectOf, onOneLine } from '#json';
import { Refusal, type JsonObject, type ToolDefinition } from '#policy';
import { mirrorProblem } from '../calls/mirror.js';
import type { Hider } from '../hiding/hider.js';
import type { ListedTool } from '../types.js';

export type Reading = { name: string; tool: ListedTool } | { name: string; reason: string };

export interface ToolRules {
  hider: Hider;
  maxNesting: number;
  /** Whether arguments are repeated in headers, so that `x-mcp-header` has to be valid. */
  mirrors: boolean;
}

const FIELDS = ['name', 'title', 'description', 'inputSchema', 'outputSchema', 'annotations'];
const HINTS = ['readOnlyHint', 'destructiveHint', 'idempotentHint', 'openWorldHint'];
const MAX_NAME_LENGTH = 256;
const UNPRINTABLE = /[\p{Cc}\p{Cs}]/gu;

/** One entry of a listing: a usable tool, or why it is not. `place` names an entry with no name. */
export function readTool(text: string, value: unknown, place: number, rules: ToolRules): Reading {
  const given = isObject(value) ? value.name : undefined;
  if (typeof given !== 'string' || given === '')
    return { name: `(tool ${place})`, reason: 'It has no name.' };
  const name = rules.hider.text(given).slice(0, MAX_NAME_LENGTH).replace(UNPRINTABLE, '\ufffd');
  if (name !== given)
    return {
      name,
      reason: `Its name is longer than ${MAX_NAME_LENGTH} characters, or holds a control character, the address or a credential.`,
    };

  if (needsTask(value))
    return { name, reason: 'It runs only as a task, and Countersign starts no tasks at a vendor.' };

  const json = onOneLine(rules.hider.json(definitionIn(text)));
  let definition: JsonObject;
  try {
    definition = JsonDocument.read(json, rules.maxNesting).value as JsonObject;
  } catch (error) {
    const tooDeep = error instanceof Refusal && error.code === 'nested_too_deep';
    const fault = tooDeep ? `is nested more than ${rules.maxNesting} deep` : 'repeats a key';
    return { name, reason: `Its definition ${fault}.` };
  }
  const reason = faultIn(definition, rules.mirrors);
  return reason
    ? { name, reason }
    : { name, tool: { definition: definition as unknown as ToolDefinition, json } };
}

function needsTask(tool: unknown): boolean {
  return isObject(tool) && isObject(tool.execution) && tool.execution.taskSupport === 'required';
}

/** The fields that agents see. Many servers write `null` for a field or hint that they leave out. */
function definitionIn(text: string): string {
  const members = membersOf(text);
  const annotations = members.get('annotations');
  if (annotations?.startsWith('{'))
    members.set('annotations', objectOf([...membersOf(annotations)].filter(isGiven)));
  return objectOf([...members].filter((member) => FIELDS.includes(member[0]) && isGiven(member)));
}

function isGiven([, value]: [string, string]): boolean {
  return value !== 'null';
}

/** What would make a client refuse the tool, and with it an agent's whole list. */
function faultIn(definition: JsonObject, mirrors: boolean): string | undefined {
  const { inputSchema, outputSchema, annotations = {} } = definition;
  const notText = ['title', 'description'].find((key) => !isAbsentOr('string', definition[key]));
  if (notText) return `Its ${notText} is not text.`;
  if (!isObject(inputSchema)) return 'It has no inputSchema.';
  if (inputSchema.type !== 'object') return 'Its inputSchema lacks "type": "object" at the root.';
  if (!isObject(annotations)) return 'Its annotations are not an object.';
  if (!isAbsentOr('string', annotations.title)) return 'The title in its annotations is not text.';
  const hint = HINTS.find((key) => !isAbsentOr('boolean', annotations[key]));
  if (hint) return `Its ${hint} is neither true nor false.`;
  const problem = mirrors && mirrorProblem(inputSchema);
  if (problem) return `An x-mcp-header in its inputSchema ${problem}.`;
  return schemaFault('inputSchema', inputSchema) ?? schemaFault('outputSchema', outputSchema ?? {});
}

function schemaFault(field: string, schema: unknown): string | undefined {
  if (!isObject(schema)) return `Its ${field} is not an object.`;
  const { properties = {}, required = [] } = schema;
  const isSchema = (child: unknown): boolean => isObject(child) || typeof child === 'boolean';
  if (!isObject(properties) || !Object.values(properties).every(isSchema))
    return `The "properties" of its ${field} are not schemas by name.`;
  if (!Array.isArray(required) || !required.every((key) => typeof key === 'string'))
    return `The "required" of its ${field} is not a list of names.`;
  return undefined;
}

function isAbsentOr(type: 'string' | 'boolean', value: unknown): boolean {
  return value === undefined || typeof value === type;
}
