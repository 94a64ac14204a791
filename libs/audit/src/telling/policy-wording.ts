import type { GrantOptions, Limit, PolicyEvent, ToolNames } from '#policy';
import type { Names } from './names.js';
import { settingsOf } from './settings-wording.js';
import { clauses, counted, listed, quoted, type Wording } from './wording.js';

const CREDENTIALS: Record<string, string> = {
  token: 'an API token',
  client: "an MCP client's sign-in",
  setting: 'the token in COUNTERSIGN_OWNER_TOKEN',
  invitation: 'an invitation',
  key: 'a key',
};

const SIGN_INS: Record<string, string> = {
  none: 'no credential',
  bearer: 'a bearer token',
  header: 'a key in a header',
  query: 'a key in the address',
  basic: 'a username and password',
  oauth: 'OAuth',
};

export const POLICY_WORDING: Wording<PolicyEvent> = {
  WorkspaceCreated: ({ name }) => `created the workspace ${quoted([name])}`,
  WorkspacePlanSet: ({ name }) => `put the workspace on the plan ${quoted([name])}`,
  MemberAdded: ({ member, role }, n) => `added ${n.someone(member)} with the role ${role}`,
  MemberJoined: ({ member }, n) => `let ${n.someone(member)} in for the first time`,
  MemberRoleChanged: ({ member, role }, n) => `gave ${n.someone(member)} the role ${role}`,
  MemberRemoved: ({ member }, n) => `removed ${n.someone(member)}`,
  PersonErased: ({ person, kind }) => `erased the data of ${kind} ${person}`,
  RoleDefined: ({ role, permissions }) =>
    `defined the role ${role} with ${permissions.join(', ') || 'no permissions'}`,
  RoleRemoved: ({ role }) => `removed the role ${role}`,
  CredentialIssued: ({ kind, holder }, n) =>
    `issued ${CREDENTIALS[kind] ?? 'a credential'} for ${n.someone(holder)}`,
  CredentialRevoked: ({ holder }, n) => `revoked a credential of ${n.someone(holder)}`,

  ConnectionCreated: ({ connection, account, guardrail }, n) =>
    `made ${n.connection(connection)} with a ${account} account, where ${settingsOf({ guardrail }, n)}`,
  ConnectionChanged: ({ connection, ...settings }, n) =>
    `changed ${n.connection(connection)}: ${settingsOf(settings, n)}`,
  ConnectionSignInChanged: ({ connection, authType }, n) =>
    `gave ${n.connection(connection)} a new sign-in, with ${SIGN_INS[authType]}`,
  ConnectionRemoved: ({ connection }, n) => `removed ${n.connection(connection)}`,
  ToolsListed: ({ connection, found, vanished }, n) =>
    `listed the tools of ${n.connection(connection)}: ${
      clauses(
        found.length > 0 && `${quoted(found.map(({ name }) => name))} new or changed`,
        vanished.length > 0 && `${quoted(vanished)} gone`,
      ) || 'nothing new'
    }`,
  ListingLapsed: ({ connection }, n) =>
    `went too long without a good listing of ${n.connection(connection)}`,
  ToolsConfirmed: ({ connection, tools }, n) =>
    `confirmed ${listed(tools.map(({ name, group }) => `${quoted([name])} as ${group}`))} on ${n.connection(connection)}`,
  ToolsSwitched: ({ connection, off, on }, n) =>
    `switched ${clauses(off.length > 0 && `${quoted(off)} off`, on.length > 0 && `${quoted(on)} on`)} at ${n.connection(connection)}`,
  DescriptionPinned: ({ connection, tool, description }, n) =>
    `${description === null ? 'unpinned' : 'pinned'} the description of ${quoted([tool])} on ${n.connection(connection)}`,
  PersonalChoicesMade: ({ connection, member, accountId, guardrail, allowsLookups }, n) =>
    `set ${n.connection(connection)} for ${n.someone(member)}: ${clauses(
      accountId && 'they have a new sign-in of their own',
      guardrail && `they are ${guardrail === 'ask' ? '' : 'not '}asked before a call`,
      allowsLookups !== undefined && `lookups ${allowsLookups ? 'need no' : 'need their'} consent`,
    )}`,
  PersonDisconnected: ({ connection, member }, n) =>
    `disconnected ${n.someone(member)} from ${n.connection(connection)}`,

  AgentCreated: ({ agent, mode, hold }, n) => `created ${n.agent(agent)} in ${modeOf(mode, hold)}`,
  AgentChanged: ({ agent, mode, hold, name, waitSeconds, toolSearch, owners, users }, n) =>
    `${(mode ?? hold) ? `set ${n.agent(agent)} to ${modeOf(mode ?? 'custom', hold)}` : `changed ${n.agent(agent)}`}${afterColon(settingsOf({ name, waitSeconds, toolSearch, owners, users }, n))}`,
  AgentRemoved: ({ agent }, n) => `removed ${n.agent(agent)}`,
  ToolsGranted: (data, n) =>
    `granted ${toolsOf(data, n)} to ${n.agent(data.agent)}${optionsOf(data.options)}`,
  ToolsRevoked: (data, n) => `revoked ${toolsOf(data, n)} from ${n.agent(data.agent)}`,
  AgentPublished: ({ agent, version, withDraft }, n) =>
    `published version ${version} of ${n.agent(agent)}${withDraft ? '' : ', without its draft'}`,

  RuleAdded: ({ rule, name, agent, effect, tool, when, limit, approvals, role }, n) =>
    [
      `added ${name === undefined ? 'a rule' : n.rule(rule)} for ${agent ? n.agent(agent) : 'every agent'}: ${effect} ${quoted([tool])}`,
      when && `when ${when}`,
      limit && `beyond ${limitOf(limit)}`,
      (approvals ?? role) && `for ${counted(approvals ?? 1, 'approval')}`,
      role && `by the role ${role}`,
    ]
      .filter(Boolean)
      .join(' '),
  RuleRemoved: ({ rule }, n) => `removed the ${n.rule(rule)}`,
  CallsStopped: (scope, n) => `stopped the calls of ${scopeOf(scope, n)}`,
  StopLifted: ({ stop }, n) => {
    const origin = n.originOf(stop);
    return origin?.type === 'CallsStopped'
      ? `lifted the stop on ${scopeOf(origin.data, n)}`
      : 'lifted a stop';
  },
};

function afterColon(words: string): string {
  return words && `: ${words}`;
}

function scopeOf({ agent, connection }: { agent?: string; connection?: string }, n: Names): string {
  if (agent) return n.agent(agent);
  return connection ? n.connection(connection) : 'the whole workspace';
}

function modeOf(mode: string, hold?: string[]): string {
  if (!hold) return `mode ${mode}`;
  return `mode ${mode}, which holds ${hold.length > 0 ? listed(hold) : 'no group'}`;
}

function toolsOf(
  { connection, tools }: { connection: string; tools: ToolNames },
  n: Names,
): string {
  return `${tools === 'all' ? 'all tools' : quoted(tools)} of ${n.connection(connection)}`;
}

function optionsOf({ bind, sensitive, enabled, required }: GrantOptions): string {
  const bound = Object.keys(bind);
  const options = clauses(
    bound.length > 0 && `${quoted(bound)} filled from the pass`,
    sensitive && 'sensitive',
    required && 'sign-in required',
    !enabled && 'switched off',
  );
  return options && ` (${options})`;
}

function limitOf({ calls, sum, max, perSeconds, per }: Limit): string {
  const amount = calls === undefined ? `a sum of ${max} of ${sum}` : counted(calls, 'call');
  return `${amount} in ${counted(perSeconds, 'second')}${per ? ` per ${per}` : ''}`;
}
