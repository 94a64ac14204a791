export const catalogSize = 500;
export const lookupTool = 'find_order';
export const writeTool = 'add_order_note';

/** Stands once in each tool, so that a listing can be counted without being parsed. */
export const toolMarker = 'Part of the benchmark shop.';

const inputSchema = {
  type: 'object',
  properties: {
    reference: { type: 'string', pattern: '^ref-[0-9]+$', description: 'The order reference' },
    quantity: { type: 'integer', minimum: 1, maximum: 100 },
    priority: { type: 'string', enum: ['low', 'normal', 'high'] },
    text: { type: 'string', minLength: 1, description: 'Free text' },
  },
  required: ['reference', 'text'],
  additionalProperties: false,
};

/** The vendor's tools: one write, and lookups. Two editions have no definition in common. */
export function catalog(size, edition) {
  return Array.from({ length: size }, (_, index) => {
    const name = [lookupTool, writeTool][index] ?? `find_record_${index}`;
    return {
      name,
      description: `Answers with the text it is given. Edition ${edition}. ${toolMarker}`,
      inputSchema,
      annotations: { readOnlyHint: name !== writeTool, destructiveHint: false },
    };
  });
}

export const groupOf = (tool) => (tool === writeTool ? 'note' : 'lookup');
