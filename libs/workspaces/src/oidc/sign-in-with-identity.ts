import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { MemberPrincipal } from '#api';
import {
  credentialsOf,
  hasExpired,
  invitationInvalid,
  memberOf,
  Refusal,
  type PolicyEvent,
  type Workspace,
} from '#policy';
import { Secrets } from '#vault';
import { People, type Lock } from '../people/people.js';
import { Policies } from '../policies/policies.js';
import { Sessions, type Session } from '../sessions/sessions.js';
import type { Identity } from './identity-provider.js';

type Outcome = { session: Session } | { choices: Workspace[] };

/** A verified address finds a member once. From then on, only the same issuer and subject do. */
export class SignInWithIdentity extends Command<Outcome> {
  constructor(
    readonly identity: Identity,
    readonly workspace?: string,
  ) {
    super();
  }
}

@CommandHandler(SignInWithIdentity)
export class SignInWithIdentityHandler implements ICommandHandler<SignInWithIdentity> {
  constructor(
    private readonly policies: Policies,
    private readonly people: People,
    private readonly secrets: Secrets,
    private readonly sessions: Sessions,
  ) {}

  async execute({ identity, workspace: wanted }: SignInWithIdentity): Promise<Outcome> {
    const matches: MemberPrincipal[] = [];
    for (const workspace of await this.policies.ids()) {
      const id = (!wanted || wanted === workspace) && (await this.memberIn(workspace, identity));
      if (id) matches.push({ kind: 'member', workspace, id });
    }
    const [by] = matches;
    if (!by) throw noMember(identity);
    if (matches.length > 1)
      return { choices: matches.map(({ workspace }) => this.policies.cached(workspace)) };
    await this.people.exclusively(by.workspace, (lock) => this.bind(by, identity, lock));
    return { session: await this.sessions.start(by) };
  }

  private async memberIn(id: string, identity: Identity): Promise<string | undefined> {
    const candidates = await Promise.all([
      this.people.find(id, 'identity', aliasOf(identity)),
      identity.email && this.people.find(id, 'email', identity.email),
    ]);
    if (!candidates.some(Boolean)) return undefined;
    const { members } = await this.policies.current(id);
    return candidates.find((member) => member && members.has(member));
  }

  private async bind(by: MemberPrincipal, identity: Identity, lock: Lock): Promise<void> {
    const { workspace, id: person } = by;
    const alias = aliasOf(identity);
    const name = `identity-of:${person}`;
    const bound = await this.secrets.get(workspace, name);
    if (bound === alias) return;
    // An address can pass to another person. Only a move to a new provider binds afresh.
    if (bound && (JSON.parse(bound) as string[])[0] === identity.issuer)
      throw new Refusal(
        'forbidden',
        'identity_differs',
        'The member with this address signs in with another account. Ask an admin to remove them and invite you.',
      );
    await this.policies.change(by, (policy) => join(policy, person, new Date()));
    await this.people.link(workspace, 'identity', alias, person, lock);
    await this.secrets.put({ workspace, person }, name, alias, lock);
  }
}

/** Signing in accepts an invitation, and uses it up. */
function join(workspace: Workspace, member: string, now: Date): PolicyEvent[] {
  if (memberOf(workspace, member).status === 'active') return [];
  const invitation = credentialsOf(workspace, member).find(({ kind }) => kind === 'invitation');
  if (!invitation || hasExpired(invitation, now)) throw invitationInvalid();
  return [
    { type: 'CredentialRevoked', data: { id: invitation.id, holder: member } },
    { type: 'MemberJoined', data: { member } },
  ];
}

function aliasOf({ issuer, subject }: Identity): string {
  return JSON.stringify([issuer, subject]);
}

function noMember({ email }: Identity): Refusal {
  return new Refusal(
    'forbidden',
    'not_a_member',
    email
      ? `No member has the address ${email}. Ask an admin for an invitation.`
      : 'The identity provider has not verified your email address. Verify it there, then try again.',
  );
}
