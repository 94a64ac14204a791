import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { MemberPrincipal } from '#api';
import {
  credentialsOf,
  decide,
  hasExpired,
  Refusal,
  type Author,
  type NewCredential,
  type PolicyEvent,
  type Workspace,
} from '#policy';
import { Minter } from '../credentials/minter.js';
import { Policies } from '../policies/policies.js';
import { withinLifeOf } from './lifetime.js';
import { tokenView, type NewTokenInput, type NewTokenView } from './views.js';

/** Every node holds all tokens in memory, and any member can make them. */
const MAX_TOKENS = 100;

export class IssueToken extends Command<NewTokenView> {
  constructor(
    readonly by: MemberPrincipal,
    readonly input: NewTokenInput,
  ) {
    super();
  }
}

@CommandHandler(IssueToken)
export class IssueTokenHandler implements ICommandHandler<IssueToken> {
  constructor(
    private readonly policies: Policies,
    private readonly minter: Minter,
  ) {}

  async execute({ by, input }: IssueToken): Promise<NewTokenView> {
    const { member = by.id, name, expiresInSeconds: seconds } = input;
    const now = new Date();
    const { secret, credential } = this.minter.credential(by.workspace, 'token', member, {
      name,
      seconds,
    });
    await this.policies.change(by, (workspace, author) =>
      issueWithinLimit(workspace, withinLifeOf(by, workspace, credential), author),
    );
    const issued = this.policies.cached(by.workspace).credentials.get(credential.hash);
    return Object.assign(tokenView(issued ?? { ...credential, createdAt: now }, by), {
      token: secret,
    });
  }
}

export function issueWithinLimit(
  workspace: Workspace,
  token: NewCredential,
  by: Author,
): PolicyEvent[] {
  const now = new Date();
  const events = decide(workspace, { type: 'IssueToken', token, now }, by);
  const live = credentialsOf(workspace, token.holder).filter((one) => !hasExpired(one, now));
  if (live.length < MAX_TOKENS) return events;
  throw new Refusal(
    'conflict',
    'too_many_tokens',
    `A member can hold ${MAX_TOKENS} tokens and clients' sign-ins. Revoke some first.`,
  );
}
