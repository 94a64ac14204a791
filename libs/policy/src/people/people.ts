import { forgetSignIn } from '../connections/connection.js';
import { known, type Dated, type Event } from '../event.js';
import { Refusal } from '../refusal.js';
import type { Workspace } from '../workspace.js';
import type { Permission } from './permissions.js';

/** A member's name and email are in the vault, so that they can be erased. */
export interface Member {
  id: string;
  kind: 'person' | 'service';
  role: string;
  status: 'invited' | 'active';
  /** The policy version of their arrival. Passes from an earlier membership stay dead. */
  since: number;
  /** Of a service account: every member who has been handed one of its tokens. */
  keepers?: string[];
}

export interface NewCredential {
  id: string;
  /** `client` is the sign-in of an MCP client. `setting` is the token in OWNER_TOKEN. */
  kind: 'token' | 'client' | 'setting' | 'invitation' | 'key';
  /** The agent, for a key. Otherwise the member. */
  holder: string;
  hash: string;
  name?: string;
  expiresAt?: string;
}

export interface Credential extends NewCredential {
  createdAt: Date;
}

/** What the operator allows a workspace. A missing number is no limit. */
export interface WorkspacePlan {
  name: string;
  mcp: boolean;
  connections?: number;
  agents?: number;
  callsPerMonth?: number;
}

export type PeopleEvent =
  | Event<'WorkspaceCreated', { name: string }>
  | Event<'WorkspacePlanSet', WorkspacePlan>
  | Event<'MemberAdded', { member: string; kind: Member['kind']; role: string }>
  | Event<'MemberJoined', { member: string }>
  | Event<'MemberRoleChanged', { member: string; role: string }>
  | Event<'MemberRemoved', { member: string }>
  | Event<'PersonErased', { person: string; kind: 'member' | 'visitor' }>
  | Event<'RoleDefined', { role: string; permissions: Permission[] }>
  | Event<'RoleRemoved', { role: string }>
  | Event<'CredentialIssued', NewCredential>
  | Event<'CredentialRevoked', { id: string; holder: string }>;

export function evolvePeople(workspace: Workspace, event: Dated<PeopleEvent>): void {
  const { type, data, at, actor } = event;
  switch (type) {
    case 'WorkspaceCreated':
      workspace.name = data.name;
      return;
    case 'WorkspacePlanSet':
      workspace.plan = data;
      return;
    case 'MemberAdded': {
      const { member: id, kind, role } = data;
      const status = kind === 'service' ? 'active' : 'invited';
      workspace.members.set(id, { id, kind, role, status, since: workspace.version });
      return;
    }
    case 'MemberJoined':
      known(workspace.members.get(data.member)).status = 'active';
      return;
    case 'MemberRoleChanged':
      known(workspace.members.get(data.member)).role = data.role;
      return;
    case 'MemberRemoved':
      return removeMember(workspace, data.member);
    case 'PersonErased':
      workspace.erased.add(data.person);
      return;
    case 'RoleDefined':
      workspace.customRoles.set(data.role, data.permissions);
      return;
    case 'RoleRemoved':
      workspace.customRoles.delete(data.role);
      return;
    case 'CredentialIssued':
      workspace.credentials.set(data.hash, { ...data, createdAt: at });
      return noteKeeper(workspace, data.holder, actor);
    case 'CredentialRevoked':
      return dropCredentials(workspace, ({ id }) => id === data.id);
  }
}

/** Whoever makes a service account's token sees it, and so do those who can act as the maker. */
function noteKeeper(workspace: Workspace, holder: string, actor: string): void {
  const member = workspace.members.get(holder);
  const [kind, maker] = actor.split(':');
  if (member?.kind !== 'service' || kind !== 'member' || !maker) return;
  member.keepers = [...new Set([...(member.keepers ?? []), ...handsOn(workspace, maker)])];
}

function handsOn(workspace: Workspace, id: string): string[] {
  return [id, ...(workspace.members.get(id)?.keepers ?? [])];
}

/** Whether one person could act as both members. */
export function areOne(workspace: Workspace, a: string, b: string): boolean {
  const hands = handsOn(workspace, a);
  return handsOn(workspace, b).some((hand) => hands.includes(hand));
}

function removeMember(workspace: Workspace, id: string): void {
  workspace.members.delete(id);
  dropCredentials(workspace, ({ holder }) => holder === id);
  for (const connection of workspace.connections.values()) {
    forgetSignIn(workspace, connection, id);
    if (connection.owner === id) connection.owner = undefined;
  }
  for (const agent of workspace.agents.values()) {
    agent.owners = agent.owners.filter((owner) => owner !== id);
    if (agent.users !== 'everyone') agent.users = agent.users.filter((user) => user !== id);
  }
}

export function dropCredentials(workspace: Workspace, ends: (one: Credential) => boolean): void {
  for (const credential of workspace.credentials.values())
    if (ends(credential)) workspace.credentials.delete(credential.hash);
}

export function credentialsOf(workspace: Workspace, holder: string): Credential[] {
  return [...workspace.credentials.values()].filter((one) => one.holder === holder);
}

export function memberOf(workspace: Workspace, id: string): Member {
  const member = workspace.members.get(id);
  if (!member) throw new Refusal('unknown', 'member_unknown', 'No such member. List the members.');
  return member;
}

export function pastThePlan({ plan }: Workspace, allowance: string): Refusal {
  return new Refusal(
    'forbidden',
    'plan_limit',
    `The workspace's plan "${plan.name}" allows ${allowance}. Ask the operator for a larger plan.`,
  );
}
