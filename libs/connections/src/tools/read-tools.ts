import { Query, QueryHandler } from '@nestjs/cqrs';
import { Flag, OneOf, pageBy, PageInput, Text, type MemberPrincipal, type Page } from '#api';
import {
  authorOf,
  connectionOf,
  optionsIn,
  shownFingerprint,
  stateOf,
  type Connection,
  type Tool,
  type ToolState,
  type Workspace,
} from '#policy';
import { Policies } from '#workspaces';
import { Definitions } from './definitions.js';
import { setAsideView, TOOL_STATES, toolView, type ToolView } from './views.js';

const filter = { optional: true, inQuery: true };

export class ToolsInput extends PageInput {
  @OneOf('Only tools in this state.', TOOL_STATES, filter) state?: ToolState;
  @Flag('Only tools that an agent has, or with false that none has.', filter) granted?: boolean;
  @Flag('Only usable tools, or with false those set aside or missing.', filter) available?: boolean;
  @Text('Only the tool of this name.', filter) name?: string;
  @Text('Only the tool that agents know by this name.', filter) agentName?: string;
}

export class ReadTools extends Query<Page<ToolView>> {
  constructor(
    readonly by: MemberPrincipal,
    readonly connection: string,
    readonly input: ToolsInput,
  ) {
    super();
  }
}

/** A tool, or something that the server reported and that never became one. */
type Entry = { key: string; name: string } & ({ tool: Tool } | { tool?: never; reason: string });

@QueryHandler(ReadTools)
export class ReadToolsHandler {
  constructor(
    private readonly policies: Policies,
    private readonly definitions: Definitions,
  ) {}

  async execute({ by, connection: id, input }: ReadTools): Promise<Page<ToolView>> {
    const workspace = this.policies.cached(by.workspace);
    const connection = connectionOf(workspace, id, authorOf(workspace, by.id));
    let wanted = entriesOf(connection).filter(
      ({ name, tool }) =>
        fits(input.name, name) &&
        fits(input.agentName, tool?.agentName) &&
        fits(input.available, tool?.listed ?? false) &&
        fits(input.state, tool && stateOf(tool)),
    );
    if (input.granted !== undefined) {
      const left = ungrantedAmong(wanted, workspace, id);
      wanted = wanted.filter(({ name, tool }) => input.granted === (!!tool && !left.has(name)));
    }
    const { items, next } = pageBy(wanted, ({ key }) => key, input);
    const ungranted = ungrantedAmong(items, workspace, id);
    // The policy is folded in place, so it may move on while definitions are read.
    for (const entry of items)
      if (entry.tool) entry.tool = { ...entry.tool, confirmations: [...entry.tool.confirmations] };
    const definitions = await this.definitions.get(
      workspace.id,
      items.flatMap(({ tool }) => (tool ? [tool.fingerprint, shownFingerprint(tool)] : [])),
    );
    const reasons = new Map(connection.setAside.map(({ name, reason }) => [name, reason]));
    const views = items.map((entry) =>
      entry.tool
        ? toolView(entry.tool, definitions, {
            granted: !ungranted.has(entry.name),
            setAside: reasons.get(entry.name),
          })
        : setAsideView(entry),
    );
    return { items: views, next };
  }
}

function fits<Value>(wanted: Value | undefined, value: Value): boolean {
  return wanted === undefined || wanted === value;
}

function entriesOf({ tools, setAside }: Connection): Entry[] {
  return [
    ...[...tools.values()].map((tool) => ({ key: tool.agentName, name: tool.name, tool })),
    ...setAside
      .filter(({ name }) => !tools.has(name))
      .map((one) => ({ ...one, key: `~${one.name}` })),
  ];
}

/** Each agent costs the lesser of its grants and the tools that are still in question. */
function ungrantedAmong(entries: Entry[], { agents }: Workspace, connection: string): Set<string> {
  const left = new Set(entries.map(({ name }) => name));
  for (const { draft } of agents.values()) {
    const grants = draft.get(connection);
    if (!grants) continue;
    const names = grants.all || left.size < grants.tools.size ? left : grants.tools.keys();
    for (const name of names) if (left.has(name) && optionsIn(grants, name)) left.delete(name);
  }
  return left;
}
