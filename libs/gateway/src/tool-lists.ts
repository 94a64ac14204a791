import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Caller } from '#api';
import { CALL_STATUS_TOOL } from '#calls';
import { Definitions } from '#connections';
import { membersOf, objectOf } from '#json';
import { grantedTools, isFor, known, shownFingerprint, type Workspace } from '#policy';
import { withSoundMarks, type ListedTool } from '#vendors';
import { Policies, stands, unauthenticated } from '#workspaces';
import { SEARCH_TOOLS } from './search/search-tools.js';
import { fitToolToOlder } from './older-clients.js';

const MAX_CACHED_BYTES = 32 * 1024 * 1024;
/** A list is one agent's, and a stricter change must show in the very next one. */
const MODERN_FIELDS = ',"resultType":"complete","ttlMs":0,"cacheScope":"private"';

const CALL_STATUS = JSON.stringify({
  name: CALL_STATUS_TOOL,
  title: 'Get the outcome of a call',
  description:
    'Gets the outcome of an earlier call that was waiting for a person or still running. It answers as that call itself would, and never runs anything twice.',
  inputSchema: {
    type: 'object',
    properties: { callId: { type: 'string', description: 'The id that the earlier call gave.' } },
    required: ['callId'],
  },
  annotations: { readOnlyHint: true, openWorldHint: false },
});

/** All that decides how a tool looks to an agent. */
export interface ShownTool {
  agentName: string;
  fingerprint: string;
  description?: string;
  bound: string[];
}

export function toolsShownTo({ agent: id, person }: Caller, workspace: Workspace): ShownTool[] {
  const agent = workspace.agents.get(id);
  return (agent ? grantedTools(workspace, agent) : [])
    .filter((granted) => isFor(workspace, granted, person))
    .map(({ tool, options }) => ({
      agentName: tool.agentName,
      fingerprint: shownFingerprint(tool),
      description: tool.pinnedDescription,
      bound: Object.keys(options.bind),
    }));
}

/** What `tools/list` is made from. */
export function listedTo(caller: Caller, workspace: Workspace): ShownTool[] | 'search' {
  const isSearched = workspace.agents.get(caller.agent)?.toolSearch;
  return isSearched ? 'search' : toolsShownTo(caller, workspace);
}

/** Each agent's `tools/list`, kept as ready bytes until the policy changes. */
@Injectable()
export class ToolLists {
  private readonly lists = new LRUCache<
    string,
    { policyVersion: number; shown: string; result: Buffer }
  >({
    maxSize: MAX_CACHED_BYTES,
    sizeCalculation: ({ shown, result }) => shown.length + result.length,
  });

  constructor(
    private readonly policies: Policies,
    private readonly definitions: Definitions,
  ) {}

  async resultFor(caller: Caller, isModern: boolean): Promise<Buffer> {
    const workspace = await this.policies.current(caller.workspace);
    if (!stands(caller, workspace)) throw unauthenticated();
    // All visitors see the same tools. A member may also have connections of their own.
    const { kind, id } = caller.person ?? {};
    const key = `${caller.agent}/${kind === 'member' ? id : ''}/${isModern}`;
    const cached = this.lists.get(key);
    const policyVersion = workspace.version;
    if (cached?.policyVersion === policyVersion) return cached.result;
    const tools = listedTo(caller, workspace);
    const shown = JSON.stringify(tools);
    const result =
      cached?.shown === shown ? cached.result : await this.build(workspace.id, tools, isModern);
    this.lists.set(key, { policyVersion, shown, result });
    return result;
  }

  private async build(
    workspace: string,
    tools: ShownTool[] | 'search',
    isModern: boolean,
  ): Promise<Buffer> {
    const listed =
      tools === 'search' ? SEARCH_TOOLS : await this.definitionsOf(workspace, tools, isModern);
    return Buffer.from(
      `{"tools":[${[...listed, CALL_STATUS].join()}]${isModern ? MODERN_FIELDS : ''}}`,
    );
  }

  async definitionsOf(workspace: string, tools: ShownTool[], isModern: boolean): Promise<string[]> {
    const definitions = await this.definitions.get(
      workspace,
      tools.map(({ fingerprint }) => fingerprint),
    );
    return tools.map((tool) => asShown(tool, known(definitions.get(tool.fingerprint)), isModern));
  }
}

/** Spliced as text, so that the numbers in a schema stay as the vendor wrote them. */
function asShown(
  { agentName, description, bound }: ShownTool,
  { definition: { inputSchema }, json }: ListedTool,
  isModern: boolean,
): string {
  const definition = membersOf(json).set('name', JSON.stringify(agentName));
  if (description !== undefined) definition.set('description', JSON.stringify(description));
  const schema = withSoundMarks(inputSchema, known(definition.get('inputSchema')));
  definition.set('inputSchema', bound.length > 0 ? without(bound, schema) : schema);
  if (!isModern) fitToolToOlder(definition);
  return objectOf(definition);
}

function without(bound: string[], schemaJson: string): string {
  const schema = membersOf(schemaJson);
  const [properties, required] = [schema.get('properties'), schema.get('required')];
  if (properties?.startsWith('{'))
    schema.set(
      'properties',
      objectOf([...membersOf(properties)].filter(([name]) => !bound.includes(name))),
    );
  if (required?.startsWith('[')) {
    const names = JSON.parse(required) as string[];
    schema.set('required', JSON.stringify(names.filter((name) => !bound.includes(name))));
  }
  return objectOf(schema);
}
