import { managedAgent } from './agents/access.js';
import { managedConnection } from './connections/access.js';
import type { Dated } from './event.js';
import { demandRole } from './people/deciders.js';
import { authorOf, demand, forbidden, type Author } from './people/permissions.js';
import type { PolicyEvent } from './policy.js';
import type { Workspace } from './workspace.js';

/**
 * For an auditor: refuses an event that its author's permissions could not have led to. The deciders
 * ask for more, and what any member may do for themselves passes.
 */
export function demandAuthority(workspace: Workspace, event: Dated<PolicyEvent>): void {
  const [kind, id = ''] = event.actor.split(':');
  if (kind === 'agent') throw forbidden('An agent never changes the policy.');
  // A member who erases themselves has been removed by then.
  if (kind === 'member' && event.type !== 'PersonErased')
    demandOf(authorOf(workspace, id), workspace, event);
}

function demandOf(by: Author, workspace: Workspace, { type, data }: PolicyEvent): void {
  if ('byAdmin' in data && data.byAdmin) return demand(by, 'agents.manage');
  switch (type) {
    case 'MemberAdded':
    case 'MemberRoleChanged':
      return demandRole(workspace, by, data.role);
    case 'MemberRemoved':
      return demand(by, 'members.manage');
    case 'RoleDefined':
      for (const permission of data.permissions) demand(by, permission);
      return demand(by, 'roles.manage');
    case 'RoleRemoved':
      return demand(by, 'roles.manage');
    case 'CredentialIssued':
      if (data.kind === 'key') managedAgent(workspace, data.holder, by);
      else if (data.holder !== by.id) demand(by, 'members.manage');
      return;
    case 'ConnectionCreated':
      return demand(by, 'connections.create');
    case 'ConnectionChanged':
    case 'ConnectionSignInChanged':
      return void managedConnection(workspace, data.connection, by);
    case 'ToolsConfirmed':
      return demand(by, 'tools.confirm');
    case 'AgentCreated':
      return demand(by, 'agents.create');
    case 'AgentChanged':
    case 'ToolsGranted':
    case 'ToolsRevoked':
    case 'AgentPublished':
      return void managedAgent(workspace, data.agent, by);
    case 'RuleAdded':
      if (data.agent === undefined || data.effect === 'allow') demand(by, 'agents.manage');
      else managedAgent(workspace, data.agent, by);
      return;
    default:
  }
}
