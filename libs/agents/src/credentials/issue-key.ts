import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Flag, Name, Text, Time, type MemberPrincipal } from '#api';
import { agentOf, authorOf, forbidden } from '#policy';
import { Minter, Policies, withinLifeOf } from '#workspaces';

export class KeyInput {
  @Name('What the key is for.', { optional: true }) name?: string;
  @Flag('Lets the key outlast the expiry of the token that makes it. Not for an assistant.', {
    optional: true,
  })
  outlastToken?: boolean;
}

export class KeyView {
  @Text("The key's id.") id!: string;
  @Text('What the key is for.', { optional: true }) name?: string;
  @Time('When it was made.') createdAt!: Date;
  @Time('When it expires, if ever.', { nullable: true }) expiresAt!: string | null;
}

export class NewKeyView {
  @Text("The key's id.") id!: string;
  @Text('The key itself, shown only this once.') key!: string;
  @Time('When it expires, if ever.', { nullable: true }) expiresAt!: string | null;
}

export class IssueKey extends Command<NewKeyView> {
  constructor(
    readonly by: MemberPrincipal,
    readonly agent: string,
    readonly input: KeyInput,
  ) {
    super();
  }
}

@CommandHandler(IssueKey)
export class IssueKeyHandler implements ICommandHandler<IssueKey> {
  constructor(
    private readonly policies: Policies,
    private readonly minter: Minter,
  ) {}

  async execute({ by, agent, input: { name, outlastToken } }: IssueKey): Promise<NewKeyView> {
    const { secret, credential } = this.minter.credential(by.workspace, 'key', agent, { name });
    const workspace = this.policies.cached(by.workspace);
    if (outlastToken && agentOf(workspace, agent, authorOf(workspace, by.id)).assistantOf)
      throw forbidden(
        "An assistant's key acts as you, so it cannot outlast your token. Make it with a token that lasts as long as the key must.",
      );
    const key = outlastToken ? credential : withinLifeOf(by, workspace, credential);
    await this.policies.change(by, { type: 'IssueKey', key });
    return { id: key.id, key: secret, expiresAt: key.expiresAt ?? null };
  }
}
