import { membersOf, objectOf } from '#json';

// Protocol 2026-07-28 allows schemas and results that clients of the 2025 protocols throw on, and
// one such tool would cost them their whole list.

const BOOLEAN_SCHEMAS: Record<string, string> = { true: '{}', false: '{"not":{}}' };
const NOT_AN_OBJECT = /"structuredContent"\s*:\s*[^\s{]/;

/** Changes a tool's members in place. An output that is no object goes undescribed. */
export function fitToolToOlder(tool: Map<string, string>): void {
  for (const key of ['inputSchema', 'outputSchema']) {
    const schema = membersOf(tool.get(key) ?? '{}');
    const properties = [...membersOf(schema.get('properties') ?? '{}')];
    if (key === 'outputSchema' && schema.get('type') !== '"object"') tool.delete(key);
    else if (properties.some(([, value]) => value in BOOLEAN_SCHEMAS)) {
      const spelled = properties.map(
        ([name, value]) => [name, BOOLEAN_SCHEMAS[value] ?? value] as const,
      );
      tool.set(key, objectOf(schema.set('properties', objectOf(spelled))));
    }
  }
}

/** Structured content that is no object becomes `{"result": …}`. */
export function fitResultToOlder(resultJson: string): string {
  if (!resultJson.includes('structuredContent') || !NOT_AN_OBJECT.test(resultJson))
    return resultJson;
  const result = membersOf(resultJson);
  const content = result.get('structuredContent');
  if (!content || content.startsWith('{')) return resultJson;
  return objectOf(result.set('structuredContent', `{"result":${content}}`));
}
