import { isOpenTo, mayUse } from '../agents/access.js';
import type { Agent } from '../agents/agent.js';
import type { GrantOptions } from '../agents/grants.js';
import {
  accountFor,
  groupsSince,
  isConfirmedLookup,
  type Connection,
  type Tool,
} from '../connections/connection.js';
import { isStopped } from '../rules/stops.js';
import type { Workspace } from '../workspace.js';
import type { Reason } from './reasons.js';
import type { Person, ReviewRequest } from './decision.js';

export interface GrantedTool {
  agent: Agent;
  connection: Connection;
  tool: Tool;
  options: GrantOptions;
}

/** The tool, if this agent may see it when it acts for this person. */
export function grantedTool(workspace: Workspace, request: ReviewRequest): GrantedTool | undefined {
  const agent = workspace.agents.get(request.agent);
  const tool = workspace.tools.get(request.tool);
  const granted = agent && tool && inForce(workspace, agent, tool);
  return granted && isFor(workspace, granted, request.person) ? granted : undefined;
}

/** Every tool that an agent has, whoever it acts for. */
export function grantedTools(workspace: Workspace, agent: Agent): GrantedTool[] {
  return [...agent.published.grants].flatMap(([id, { tools }]) =>
    [...tools.keys()].flatMap((name) => {
      const tool = workspace.connections.get(id)?.tools.get(name);
      return (tool && inForce(workspace, agent, tool)) ?? [];
    }),
  );
}

/** Published, not revoked since, still listed, and switched on ever since the publish. */
function inForce(workspace: Workspace, agent: Agent, tool: Tool): GrantedTool | undefined {
  const connection = workspace.connections.get(tool.connection);
  const options = agent.published.grants.get(tool.connection)?.tools.get(tool.name);
  if (!connection || !options?.enabled || !isOpenTo(agent, connection)) return undefined;
  if (!tool.listed || tool.offUntil > agent.published.at) return undefined;
  return { agent, connection, tool, options };
}

export function isFor(
  workspace: Workspace,
  { agent, connection }: GrantedTool,
  person?: Person,
): boolean {
  if (person && workspace.erased.has(person.id)) return false;
  if (person?.kind === 'member' && !(workspace.members.has(person.id) && mayUse(agent, person.id)))
    return false;
  return connection.availability === 'workspace' || (!!person && person.id === connection.owner);
}

/** Why the call cannot be made, whatever a reviewer would say. */
export function obstacleFor(
  workspace: Workspace,
  granted: GrantedTool,
  person?: Person,
): Reason | undefined {
  const { bind, sensitive } = granted.options;
  if (isStopped(workspace, granted)) return 'stopped';
  if (!workspace.plan.mcp) return 'plan_limit';
  if (missingSignIn(workspace, granted, person))
    return person?.kind === 'member' ? 'sign_in_required' : 'member_required';
  if (Object.values(bind).some((field) => !person?.has.includes(field))) return 'value_not_on_pass';
  return sensitive && !person?.has.includes('email') ? 'email_not_on_pass' : undefined;
}

/** A personal connection that must be signed in to first: the tool's own, or a required one. */
export function missingSignIn(
  workspace: Workspace,
  { agent, connection }: GrantedTool,
  person?: Person,
): Connection | undefined {
  if (!accountFor(connection, person?.id)) return connection;
  if (person)
    for (const id of agent.published.required) {
      const required = workspace.connections.get(id);
      if (required && !accountFor(required, person.id)) return required;
    }
  return undefined;
}

export function needsConsent({ agent, connection, tool }: GrantedTool, person?: Person): boolean {
  if (person?.kind !== 'member') return false;
  const choices = connection.people.get(person.id);
  if ((choices?.guardrail ?? connection.guardrail) === 'always_allow') return false;
  const isLookup = groupsSince(tool, agent.published.at).every((group) => group === 'lookup');
  return !(choices?.allowsLookups && isConfirmedLookup(tool) && isLookup);
}
