import { Injectable } from '@nestjs/common';
import type { MemberPrincipal } from '#api';
import { Refusal } from '#policy';
import { Settings } from '#runtime';
import { Secrets, Vault } from '#vault';
import { Authenticator } from '../credentials/authenticator.js';
import { Minter, workspaceNamedBy } from '../credentials/minter.js';
import { Sessions, type Session } from './sessions.js';

const NAME = 'sign-in-link';
const LASTS_MS = 3_600_000;

interface Link {
  hash: string;
  member: string;
  expiresAt: number;
}

/** The link that a server prints as it starts. It works once, and a newer one replaces it. */
@Injectable()
export class SignInLinks {
  constructor(
    private readonly settings: Settings,
    private readonly vault: Vault,
    private readonly secrets: Secrets,
    private readonly minter: Minter,
    private readonly authenticator: Authenticator,
    private readonly sessions: Sessions,
  ) {}

  /** The secret is in the fragment, which a browser sends to no server and no proxy's log. */
  async issue({ workspace, id: member }: MemberPrincipal): Promise<string> {
    const { secret, hash } = this.minter.secret(workspace, 'invitation');
    const link: Link = { hash, member, expiresAt: Date.now() + LASTS_MS };
    await this.secrets.put({ workspace }, NAME, JSON.stringify(link));
    return `${this.settings.baseUrl}/sign-in#${secret}`;
  }

  async use(secret: string): Promise<Session> {
    const workspace = workspaceNamedBy(secret);
    if ((await this.authenticator.isGuess(secret)) || !workspace) throw spent();
    let member = '';
    await this.secrets.update({ workspace }, NAME, (kept) => {
      const link = kept ? (JSON.parse(kept) as Link) : undefined;
      if (link?.hash !== this.vault.keyedHash(secret) || link.expiresAt < Date.now()) throw spent();
      member = link.member;
      return Promise.resolve(undefined);
    });
    return this.sessions.start({ kind: 'member', workspace, id: member });
  }
}

function spent(): Refusal {
  return new Refusal(
    'unauthenticated',
    'link_spent',
    'This link has been used or has expired. Sign in with an API token.',
  );
}
