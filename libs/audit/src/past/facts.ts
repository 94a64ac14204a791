import {
  grantedTools,
  permissionsOf,
  stands,
  termsOf,
  standingOf,
  stateOf,
  type Agent,
  type Connection,
  type Workspace,
} from '#policy';

export const FACT_KINDS = [
  'agent',
  'grant',
  'connection',
  'tool',
  'member',
  'rule',
  'stop',
  'workspace',
] as const;
export type FactKind = (typeof FACT_KINDS)[number];

/** One thing that was true of the policy at some moment. */
export interface Fact {
  kind: FactKind;
  /** Of the agent for a grant, and of the connection for a tool. */
  id: string;
  /** The name that agents use, on a grant or a tool. */
  tool?: string;
  state: object;
}

/** Sorts facts, and is the cursor of a list of them. */
export function keyOf({ kind, id, tool = '' }: Omit<Fact, 'state'>): string {
  return `${kind}/${id}/${tool}`;
}

/** The ids that have facts of a kind. */
export function idsOf(workspace: Workspace, kind: FactKind): Iterable<string> {
  const { id, agents, connections, members, rules, stops } = workspace;
  if (kind === 'workspace') return workspace.version > 0 ? [id] : [];
  const all = { agent: agents, grant: agents, connection: connections, tool: connections };
  return { ...all, member: members, rule: rules, stop: stops }[kind].keys();
}

/** Made for one id at a time, because all the grants of a large workspace run into millions. */
export function factsOf(workspace: Workspace, kind: FactKind, id: string): Fact[] {
  const agent = workspace.agents.get(id);
  const connection = workspace.connections.get(id);
  if (kind === 'grant') return agent ? grantsOf(workspace, agent) : [];
  if (kind === 'tool') return connection ? toolsOf(connection) : [];
  const state = STATES[kind](workspace, id);
  return state ? [{ kind, id, state }] : [];
}

type StateOf = (workspace: Workspace, id: string) => object | undefined;

const STATES: Record<Exclude<FactKind, 'grant' | 'tool'>, StateOf> = {
  agent({ agents }, id) {
    const agent = agents.get(id);
    if (!agent) return undefined;
    const { name, mode, published, owners, users, assistantOf } = agent;
    return {
      name,
      version: published.version,
      mode,
      held: published.held,
      owners,
      users,
      assistantOf,
    };
  },
  connection({ connections }, id) {
    const connection = connections.get(id);
    if (!connection) return undefined;
    const { name, slug, owner, account, authType, availability, grantableBy, guardrail, lapsed } =
      connection;
    return { name, slug, owner, account, authType, availability, grantableBy, guardrail, lapsed };
  },
  member(workspace, id) {
    const member = workspace.members.get(id);
    if (!member) return undefined;
    const { kind, role, status } = member;
    return { kind, role, status, permissions: permissionsOf(workspace, role) };
  },
  rule(workspace, id) {
    const rule = workspace.rules.get(id);
    if (!rule || !stands(workspace, rule)) return undefined;
    return { ...termsOf(rule), removed: rule.removedAt !== undefined };
  },
  stop({ stops }, id) {
    const stop = stops.get(id);
    if (!stop || stop.liftedAt) return undefined;
    const { agent, connection, stoppedBy, stoppedAt } = stop;
    return { agent, connection, stoppedBy, stoppedAt };
  },
  workspace: ({ version, name, plan }) => (version > 0 ? { name, plan } : undefined),
};

function grantsOf(workspace: Workspace, agent: Agent): Fact[] {
  return grantedTools(workspace, agent).map((granted) => {
    const { decision, rules } = standingOf(workspace, granted);
    const { bind, sensitive } = granted.options;
    const { review, reason } = decision;
    const state = { review, reason, bind, sensitive, rules: rules.map(({ id }) => id) };
    return { kind: 'grant', id: agent.id, tool: granted.tool.agentName, state };
  });
}

function toolsOf({ id, tools }: Connection): Fact[] {
  return [...tools.values()].map((tool) => {
    const { name, agentName, fingerprint, confirmations, offUntil } = tool;
    const group = confirmations.at(-1)?.group ?? null;
    const state = { name, fingerprint, state: stateOf(tool), group, off: offUntil === Infinity };
    return { kind: 'tool', id, tool: agentName, state };
  });
}
