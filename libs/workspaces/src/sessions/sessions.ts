import { Injectable } from '@nestjs/common';
import { actorOf, type MemberPrincipal } from '#api';
import { EventLog } from '#event-log';
import { hasExpired, type Event, type Workspace } from '#policy';
import { Settings } from '#runtime';
import { Vault } from '#vault';
import { Authenticator } from '../credentials/authenticator.js';
import { Minter } from '../credentials/minter.js';
import { Policies } from '../policies/policies.js';

type SessionStarted = Event<
  'SessionStarted',
  {
    member: string;
    /** The API token that it was made from and ends with. A sign-in by OIDC has none. */
    token?: { id: string; hash: string };
    expiresAt: string;
  }
>;
type SessionEvent = SessionStarted | Event<'SessionEnded', { member: string }>;

export interface Session {
  secret: string;
  expiresAt: Date;
}

/** A browser's sign-in. Each is a stream of its own, so signing in does not move the policy. */
@Injectable()
export class Sessions {
  constructor(
    private readonly settings: Settings,
    private readonly log: EventLog,
    private readonly vault: Vault,
    private readonly policies: Policies,
    private readonly minter: Minter,
    private readonly authenticator: Authenticator,
  ) {}

  async start(by: MemberPrincipal, token?: SessionStarted['data']['token']): Promise<Session> {
    const { secret, hash } = this.minter.secret(by.workspace, 'session');
    const expiresAt = new Date(Date.now() + this.settings.sessionSeconds * 1000);
    const data = { member: by.id, token, expiresAt: expiresAt.toISOString() };
    await this.append(by, hash, 0, { type: 'SessionStarted', data });
    return { secret, expiresAt };
  }

  /** Judges by the current policy, which it leaves in `Policies.cached`. */
  async find(secret: string): Promise<MemberPrincipal | undefined> {
    if (await this.authenticator.isGuess(secret)) return undefined;
    const [started, ended] = await this.log.read<SessionEvent>(
      streamOf(this.vault.keyedHash(secret)),
    );
    if (started?.type !== 'SessionStarted' || ended) return undefined;
    const { workspace, data } = started;
    if (!lasts(data, await this.policies.current(workspace))) return undefined;
    return { kind: 'member', workspace, id: data.member, token: data.token?.id };
  }

  async end(secret: string): Promise<void> {
    const by = await this.find(secret);
    if (!by) return;
    const event = { type: 'SessionEnded', data: { member: by.id } } as const;
    await this.append(by, this.vault.keyedHash(secret), 1, event);
  }

  private append(
    by: MemberPrincipal,
    hash: string,
    expectedVersion: number,
    event: SessionEvent,
  ): Promise<unknown> {
    const { workspace } = by;
    const stream = streamOf(hash);
    return this.log.append({
      workspace,
      stream,
      expectedVersion,
      actor: actorOf(by),
      events: [event],
    });
  }
}

function streamOf(hash: string): string {
  return `session-${hash}`;
}

function lasts(
  { member, token, expiresAt }: SessionStarted['data'],
  workspace: Workspace,
): boolean {
  const now = new Date();
  if (new Date(expiresAt) <= now || !workspace.members.has(member)) return false;
  if (!token) return true;
  const credential = workspace.credentials.get(token.hash);
  return credential?.id === token.id && !hasExpired(credential, now);
}
