import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { invitationInvalid } from '#policy';
import { Vault } from '#vault';
import { Authenticator } from '../credentials/authenticator.js';
import { Minter, workspaceNamedBy } from '../credentials/minter.js';
import { Policies } from '../policies/policies.js';
import type { AcceptedInvitationView } from './views.js';

export class AcceptInvitation extends Command<AcceptedInvitationView> {
  constructor(readonly invitation: string) {
    super();
  }
}

@CommandHandler(AcceptInvitation)
export class AcceptInvitationHandler implements ICommandHandler<AcceptInvitation> {
  constructor(
    private readonly vault: Vault,
    private readonly policies: Policies,
    private readonly minter: Minter,
    private readonly authenticator: Authenticator,
  ) {}

  async execute(command: AcceptInvitation): Promise<AcceptedInvitationView> {
    const invitation = command.invitation.trim();
    if (await this.authenticator.isGuess(invitation)) throw invitationInvalid();
    const workspace = workspaceNamedBy(invitation);
    if (!workspace || !(await this.policies.exists(workspace))) throw invitationInvalid();
    const hash = this.vault.keyedHash(invitation);
    const found = (await this.policies.current(workspace)).credentials.get(hash);
    if (found?.kind !== 'invitation') throw invitationInvalid();
    const { secret, credential } = this.minter.credential(workspace, 'token', found.holder, {
      name: 'First token',
    });
    await this.policies.change(
      { kind: 'member', workspace, id: found.holder },
      { type: 'AcceptInvitation', hash, now: new Date(), token: credential },
    );
    return { token: secret };
  }
}
