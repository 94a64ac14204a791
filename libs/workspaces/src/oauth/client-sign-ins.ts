import { Injectable } from '@nestjs/common';
import type { MemberPrincipal } from '#api';
import { decide, forbidden, hasExpired, mayUse, type Agent, type Workspace } from '#policy';
import { Settings } from '#runtime';
import { Minter } from '../credentials/minter.js';
import { Passes } from '../credentials/passes.js';
import { People } from '../people/people.js';
import { Policies } from '../policies/policies.js';
import { issueWithinLimit } from '../tokens/issue-token.js';
import { withinLifeOf } from '../tokens/lifetime.js';

export const PASS_SECONDS = 3600;

interface ClientSignIn {
  workspace: string;
  member: string;
  agent: string;
  hash: string;
}

export function agentsOpenTo(workspace: Workspace, member: string): Agent[] {
  return [...workspace.agents.values()]
    .filter((agent) => agent.published.version > 0 && mayUse(agent, member))
    .sort((a, b) => a.name.localeCompare(b.name));
}

/**
 * A member's leave for an MCP client to use one agent as them. It is a credential in the policy, so
 * it is listed and revoked like a token, and its passes end with it on every node.
 */
@Injectable()
export class ClientSignIns {
  constructor(
    private readonly settings: Settings,
    private readonly policies: Policies,
    private readonly people: People,
    private readonly passes: Passes,
    private readonly minter: Minter,
  ) {}

  /** Returns the sign-in's id, which no client sees. */
  async start(by: MemberPrincipal, agent: string, client: string): Promise<string> {
    const { credential } = this.minter.credential(by.workspace, 'client', by.id, {
      seconds: this.settings.clientSignInSeconds,
    });
    await this.policies.change(by, (workspace, author) => {
      const chosen = agentsOpenTo(workspace, by.id).find(({ id }) => id === agent);
      if (!chosen) throw forbidden('You may not use this agent. Go back and choose another.');
      const token = { ...credential, name: `${client}, using ${chosen.name}` };
      return issueWithinLimit(workspace, withinLifeOf(by, workspace, token), author);
    });
    return [by.workspace, by.id, agent, credential.hash].join(' ');
  }

  /** One whose member may no longer use the agent is ended for good. */
  async lasts(id: string): Promise<boolean> {
    const signIn = parse(id);
    const { credentials, agents } = await this.policies.current(signIn.workspace);
    const [credential, agent] = [credentials.get(signIn.hash), agents.get(signIn.agent)];
    if (!credential) return false;
    if (agent && mayUse(agent, signIn.member) && !hasExpired(credential, new Date())) return true;
    await this.end(id);
    return false;
  }

  async end(id: string): Promise<void> {
    const { workspace, hash } = parse(id);
    await this.policies.change({ kind: 'system', workspace }, (policy, author) => {
      const credential = policy.credentials.get(hash);
      return credential ? decide(policy, { type: 'RevokeToken', id: credential.id }, author) : [];
    });
  }

  async issuePass(id: string): Promise<string> {
    const { workspace, member, agent, hash } = parse(id);
    const { token } = await this.passes.issue(
      { kind: 'member', workspace, id: member },
      {
        agent,
        person: { id: member, kind: 'member' },
        values: await this.people.passValuesOf(workspace, member),
        policyVersion: this.policies.cached(workspace).version,
        seconds: PASS_SECONDS,
        signIn: hash,
      },
    );
    return token;
  }
}

function parse(id: string): ClientSignIn {
  const [workspace, member, agent, hash] = id.split(' ') as [string, string, string, string];
  return { workspace, member, agent, hash };
}
