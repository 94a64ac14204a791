import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { MemberPrincipal } from '#api';
import { authorOf, decide, memberOf } from '#policy';
import { newId, Settings } from '#runtime';
import { Minter } from '../credentials/minter.js';
import { People, type Lock } from '../people/people.js';
import { Policies } from '../policies/policies.js';
import { withinLifeOf } from '../tokens/lifetime.js';
import { memberView, type MemberView } from './views.js';

interface Added {
  member: MemberView;
  /** A person's invitation, or a service account's token. */
  secret: string;
}

/** Invites a person or, with no email address, adds a service account. */
export class AddMember extends Command<Added> {
  constructor(
    readonly by: MemberPrincipal,
    readonly input: { name: string; role: string; email?: string; outlastToken?: boolean },
  ) {
    super();
  }
}

@CommandHandler(AddMember)
export class AddMemberHandler implements ICommandHandler<AddMember> {
  constructor(
    private readonly settings: Settings,
    private readonly policies: Policies,
    private readonly people: People,
    private readonly minter: Minter,
  ) {}

  execute(command: AddMember): Promise<Added> {
    return this.people.exclusively(command.by.workspace, (lock) => this.add(command, lock));
  }

  private async add({ by, input }: AddMember, lock: Lock): Promise<Added> {
    const { name, role, email, outlastToken } = input;
    const workspace = await this.policies.current(by.workspace);
    const earlier = email ? await this.people.memberWith(workspace, 'email', email) : undefined;
    // Whoever invites sees the invitation, so a former member's id and results must not come with it.
    const id = earlier?.id ?? newId();
    const { secret, credential: minted } = email
      ? this.minter.credential(workspace.id, 'invitation', id, {
          seconds: this.settings.invitationSeconds,
        })
      : this.minter.credential(workspace.id, 'token', id, { name: 'First token' });
    const credential = email && outlastToken ? minted : withinLifeOf(by, workspace, minted);
    const kind = email ? 'person' : 'service';
    const command = { type: 'AddMember', member: id, kind, role, credential } as const;

    // A refusal must come before anything is written about them.
    decide(workspace, command, authorOf(workspace, by.id));
    await this.people.introduce(workspace.id, id, { name, email }, lock);
    await this.policies.change(by, command);
    return { member: memberView(memberOf(workspace, id), { name, email }, credential), secret };
  }
}
