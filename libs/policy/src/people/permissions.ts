import { Refusal } from '../refusal.js';
import type { Workspace } from '../workspace.js';
import { areOne } from './people.js';

/** Each permission, with what it lets a member do. */
export const PERMISSIONS = {
  'workspace.own': 'appoint and remove owners',
  'members.manage': 'invite, change and remove members',
  'roles.manage': 'define roles',
  'connections.create': 'connect servers',
  'connections.manage': 'set policy on any connection',
  'tools.confirm': 'confirm review groups',
  'agents.create': 'build agents',
  'agents.manage': 'change any agent and loosen its review',
  'calls.read': "see everyone's calls",
  'calls.review': 'approve, deny and settle calls',
  'notifications.manage': 'choose where notices are sent',
  'audit.read': 'read the event log',
  'audit.payloads': 'read arguments and results for an audit',
  'audit.manage': 'erase people, and set retention and where checkpoints go',
} as const;
export type Permission = keyof typeof PERMISSIONS;

export const ALL_PERMISSIONS = Object.keys(PERMISSIONS) as Permission[];

export const BUILT_IN_ROLES: ReadonlyMap<string, readonly Permission[]> = new Map<
  string,
  Permission[]
>([
  ['owner', ALL_PERMISSIONS],
  ['admin', ALL_PERMISSIONS.filter((permission) => permission !== 'workspace.own')],
  ['approver', ['calls.read', 'calls.review']],
  ['auditor', ['calls.read', 'audit.read', 'audit.payloads']],
  ['member', ['agents.create']],
]);

/** Whoever gives a command, with what they may do at this policy version. */
export interface Author {
  id: string;
  role?: string;
  permissions: readonly Permission[];
  /** Whether that member is the author, or one person could act as both through a service account. */
  countsAs: (member: string) => boolean;
}

/** Countersign itself, and the operator who runs it. */
export const SYSTEM: Author = { id: 'system', permissions: ALL_PERMISSIONS, countsAs: () => false };

export function permissionsOf(
  workspace: Workspace,
  role: string,
): readonly Permission[] | undefined {
  return BUILT_IN_ROLES.get(role) ?? workspace.customRoles.get(role);
}

export function authorOf(workspace: Workspace, memberId: string): Author {
  const member = workspace.members.get(memberId);
  if (!member)
    throw new Refusal(
      'unauthenticated',
      'unauthenticated',
      'You are no longer a member of this workspace. Ask an admin for an invitation.',
    );
  const { role } = member;
  const permissions = permissionsOf(workspace, role) ?? [];
  return {
    id: memberId,
    role,
    permissions,
    countsAs: (other) => areOne(workspace, memberId, other),
  };
}

export function can(author: Author, permission: Permission): boolean {
  return author.permissions.includes(permission);
}

/** The one permission check, behind every interface. */
export function demand(author: Author, permission: Permission, toDo?: string): void {
  if (can(author, permission)) return;
  const holder = permission === 'workspace.own' ? 'an owner' : 'an admin';
  throw forbidden(
    `To ${toDo ?? PERMISSIONS[permission]} you need the permission ${permission}. Ask ${holder}.`,
  );
}

export function forbidden(message: string): Refusal {
  return new Refusal('forbidden', 'forbidden', message);
}
