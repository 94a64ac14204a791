import { Email, Flag, Name, Nested, OneOf, PageInput, Text, Time } from '#api';
import { ALL_PERMISSIONS, type Credential, type Member, type Permission } from '#policy';
import type { Details } from '../people/people.js';
import { WorkspaceView } from '../workspaces/views.js';

export class MemberRoleInput {
  @Text('A built-in or custom role.', { max: 64 }) role!: string;
}

export class ServiceAccountInput extends MemberRoleInput {
  @Name('What others see.') name!: string;
}

export class NewMemberInput extends ServiceAccountInput {
  @Email('Their email address.') email!: string;
  @Flag('Lets the invitation outlast the expiry of the token that makes it.', { optional: true })
  outlastToken?: boolean;
}

export class InvitationInput {
  @Text('The invitation that an admin passed on.') invitation!: string;
}

export class MeInput {
  @Name('Your name.', { optional: true }) name?: string;
  @Email('Your email address, if you have none yet.', { optional: true }) email?: string;
}

export class MemberNamesInput extends PageInput {
  @Text('Ids with commas between them, of former members too. The default is every member.', {
    optional: true,
    max: 8000,
  })
  ids?: string;
}

export class MemberNameView {
  @Text("The member's id.") id!: string;
  @Text('Their name. Null once they have been erased.', { nullable: true }) name!: string | null;
}

export class MemberView extends MemberNameView {
  @Text('Their email address, if they have one.', { nullable: true }) email!: string | null;
  @OneOf('A person or a service account.', ['person', 'service']) kind!: Member['kind'];
  @Text('Their role.') role!: string;
  @OneOf('Whether they have joined.', ['invited', 'active']) status!: Member['status'];
  @Time('When their invitation expires, while they are invited.', { nullable: true })
  invitationExpiresAt!: string | null;
}

export class InvitedMemberView extends MemberView {
  @Text('For them to accept. It is shown only now.') invitation!: string;
}

export class ServiceAccountView extends MemberView {
  @Text('Its API token. It is shown only now.') token!: string;
}

export class AcceptedInvitationView {
  @Text("The new member's API token. It is shown only now.") token!: string;
}

export class MeView extends MemberView {
  @OneOf('What your role lets you do.', ALL_PERMISSIONS, { list: true })
  permissions!: readonly Permission[];
  @Nested('Your workspace.', WorkspaceView) workspace!: WorkspaceView;
}

export function memberView(
  { id, kind, role, status }: Member,
  { name, email }: Details = {},
  invitation?: Pick<Credential, 'expiresAt'>,
): MemberView {
  const invitationExpiresAt = invitation?.expiresAt ?? null;
  return { id, name: name ?? null, email: email ?? null, kind, role, status, invitationExpiresAt };
}
