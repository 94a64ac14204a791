import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { MemberPrincipal } from '#api';
import { forbidden, memberOf, Refusal } from '#policy';
import { Authenticator } from '../credentials/authenticator.js';
import { People } from '../people/people.js';
import { Policies } from '../policies/policies.js';
import type { MeInput } from './views.js';

export class ChangeMe extends Command<void> {
  constructor(
    readonly by: MemberPrincipal,
    readonly input: MeInput,
  ) {
    super();
  }
}

@CommandHandler(ChangeMe)
export class ChangeMeHandler implements ICommandHandler<ChangeMe> {
  constructor(
    private readonly policies: Policies,
    private readonly people: People,
    private readonly authenticator: Authenticator,
  ) {}

  async execute({ by, input: { name, email } }: ChangeMe): Promise<void> {
    await this.people.exclusively(by.workspace, async (lock) => {
      const current = (await this.people.detailsOf(by.workspace, [by.id])).get(by.id) ?? {};
      if (email && email.toLowerCase() !== current.email?.toLowerCase())
        await this.checkClaim(by, email, current.email);
      const details = { name: name ?? current.name, email: current.email ?? email };
      await this.people.introduce(by.workspace, by.id, details, lock);
    });
    await this.authenticator.forget(by.id);
  }

  /** Bound arguments and sign-in trust the address, so nobody swaps theirs for another. */
  private async checkClaim(by: MemberPrincipal, email: string, current?: string): Promise<void> {
    const workspace = await this.policies.current(by.workspace);
    const { kind, role } = memberOf(workspace, by.id);
    if (current || kind !== 'person' || role !== 'owner')
      throw forbidden(
        'Only an owner who has no email address can set one. Ask for a new invitation.',
      );
    if (await this.people.memberWith(workspace, 'email', email))
      throw new Refusal('conflict', 'email_in_use', 'Another member has this address. Use yours.');
  }
}
