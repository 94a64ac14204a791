import { Flag, Name, OneOf, PageInput, Text, Time, Whole, type MemberPrincipal } from '#api';
import type { Credential } from '#policy';

const TEN_YEARS_SECONDS = 10 * 365 * 24 * 3600;

export class NewTokenInput {
  @Name('What the token is for.', { optional: true }) name?: string;
  @Text('The id of a service account. The default is you.', { optional: true }) member?: string;
  @Whole(
    'How long it lasts. The default is until it is revoked. It never outlasts the expiry of the token that makes it.',
    {
      optional: true,
      min: 1,
      max: TEN_YEARS_SECONDS,
    },
  )
  expiresInSeconds?: number;
}

export class TokensInput extends PageInput {
  @Text('Whose tokens. The default is yours.', { optional: true }) member?: string;
}

export class TokenView {
  @Text("The token's id.") id!: string;
  @Text('Who holds it.') member!: string;
  @OneOf('An API token, the one in COUNTERSIGN_OWNER_TOKEN, or the sign-in of an MCP client.', [
    'token',
    'setting',
    'client',
  ])
  kind!: string;
  @Text('What it is for.', { nullable: true }) name!: string | null;
  @Flag('Whether this request came with it.') current!: boolean;
  @Time('When it was made.') createdAt!: string;
  @Time('When it expires, if ever.', { nullable: true }) expiresAt!: string | null;
}

export class NewTokenView extends TokenView {
  @Text('The secret. It is shown only now.') token!: string;
}

export function tokenView(token: Credential, by: MemberPrincipal): TokenView {
  const { id, holder: member, kind, name = null, expiresAt = null } = token;
  const createdAt = token.createdAt.toISOString();
  return { id, member, kind, name, current: id === by.token, createdAt, expiresAt };
}
