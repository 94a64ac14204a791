import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Admission } from '#admission';
import type { Caller, Principal } from '#api';
import { Cluster } from '#database';
import {
  authorOf,
  hasExpired,
  known,
  managesAgent,
  Refusal,
  type Credential,
  type Workspace,
} from '#policy';
import { inBackground, Settings } from '#runtime';
import { Vault } from '#vault';
import { People } from '../people/people.js';
import { Policies } from '../policies/policies.js';
import { isPass, Minter, workspaceNamedBy } from './minter.js';
import { Passes, personWith } from './passes.js';

const BEARER = /^bearer +(\S.*)$/i;
const BEARER_KINDS = new Set<Credential['kind']>(['token', 'setting', 'key']);

/** Whose share of the node a request takes. It is judged from memory, and grants nothing. */
export interface Sender {
  workspace: string;
  id: string;
  mayBeGuessing?: boolean;
}

export const STRANGER: Sender = { workspace: '', id: 'strangers' };

/** Turns a secret into whoever holds it. */
@Injectable()
export class Authenticator {
  /** By the secret itself, in memory only, so that a call need not hash it. */
  private readonly callers = new LRUCache<string, Caller>({ max: 50_000 });
  private readonly operatorHash?: string;
  private firstWorkspace?: string;

  constructor(
    settings: Settings,
    private readonly cluster: Cluster,
    private readonly vault: Vault,
    private readonly policies: Policies,
    private readonly passes: Passes,
    private readonly people: People,
    private readonly minter: Minter,
    private readonly admission: Admission,
  ) {
    this.operatorHash = settings.operatorToken && vault.keyedHash(settings.operatorToken);
    cluster.onAny('person', (person) => this.drop(person));
    cluster.onReconnect(() => this.callers.clear());
  }

  /** Makes every node read a person's details again, because they have changed or are gone. */
  async forget(person: string): Promise<void> {
    this.drop(person);
    await this.cluster.signal(`person:${person}`);
  }

  /**
   * An agent that this node has met, with no wait. Its credential may have been revoked on another
   * node since, so whatever it does must check `stands` against a policy known to be current.
   */
  knownCaller(secret: string): Caller | undefined {
    const caller = this.callers.get(secret);
    return caller && stands(caller, this.policies.cached(caller.workspace)) ? caller : undefined;
  }

  senderOf(secret: string): Sender {
    const caller = this.callers.get(secret);
    if (caller) return { workspace: caller.workspace, id: caller.agent };
    const hash = this.vault.keyedHash(secret);
    const named = this.minter.hasMinted(secret) && workspaceNamedBy(secret);
    if (!this.firstWorkspace) inBackground('find the first workspace', this.findFirst());
    const workspace = named || this.firstWorkspace;
    const holder = workspace && this.policies.cached(workspace).credentials.get(hash)?.holder;
    if (named) return { workspace: named, id: holder ?? `new ${secret.slice(0, 3)}` };
    const sender = workspace && holder ? { workspace, id: holder } : STRANGER;
    const id = hash === this.operatorHash ? 'operator' : sender.id;
    return { ...sender, id, mayBeGuessing: true };
  }

  /** Comes before any look-up of a secret that only we make, so that a guess costs no query. */
  async isGuess(secret: string): Promise<boolean> {
    if (this.minter.hasMinted(secret)) return false;
    await this.admission.guesses.judge(false);
    return true;
  }

  /** Judges by the current policy, which it leaves in `Policies.cached`. */
  async authenticate(secret: string): Promise<Principal> {
    const hash = this.vault.keyedHash(secret);
    const named = this.minter.hasMinted(secret) && workspaceNamedBy(secret);
    if (!named) await this.checkChosen(hash);
    if (hash === this.operatorHash) return { kind: 'operator' };
    const workspace = await this.policies.current(named || known(this.firstWorkspace));
    const credential = workspace.credentials.get(hash);
    if (credential && (!BEARER_KINDS.has(credential.kind) || hasExpired(credential, new Date())))
      throw unauthenticated();
    if (credential && credential.kind !== 'key')
      return {
        kind: 'member',
        workspace: workspace.id,
        id: credential.holder,
        token: credential.id,
      };
    const caller =
      this.callers.get(secret) ??
      (credential && (await this.holderOf(workspace, credential))) ??
      (isPass(secret) ? await this.passes.find(hash) : undefined);
    if (!caller || !stands(caller, workspace)) throw unauthenticated();
    this.callers.set(secret, caller);
    return caller;
  }

  private drop(person: string): void {
    for (const [secret, caller] of this.callers.entries())
      if (caller.person?.id === person) this.callers.delete(secret);
  }

  /** OPERATOR_TOKEN and OWNER_TOKEN can be any text. The second belongs to the first workspace. */
  private async checkChosen(hash: string): Promise<void> {
    const first = await this.findFirst();
    const isRight =
      hash === this.operatorHash ||
      (first !== undefined && this.policies.cached(first).credentials.has(hash));
    await this.admission.guesses.judge(isRight);
    if (!isRight) throw unauthenticated();
  }

  private async findFirst(): Promise<string | undefined> {
    return (this.firstWorkspace ??= await this.policies.first());
  }

  /** An assistant's key acts for the member whose assistant it is. */
  private async holderOf(workspace: Workspace, { holder, hash }: Credential): Promise<Caller> {
    const member = workspace.agents.get(holder)?.assistantOf;
    const values = member ? await this.people.passValuesOf(workspace.id, member) : {};
    return {
      kind: 'agent',
      workspace: workspace.id,
      agent: holder,
      person: member ? personWith({ id: member, kind: 'member' }, values) : undefined,
      values,
      credential: { kind: 'key', hash },
    };
  }
}

/** Whether an agent's key or pass is still good under this policy. */
export function stands({ agent, person, credential }: Caller, workspace: Workspace): boolean {
  if (credential.kind === 'key') return isLive(workspace, credential.hash);
  if (person && workspace.erased.has(person.id)) return false;
  const since = workspace.members.get(credential.issuer)?.since ?? Infinity;
  const passFor = workspace.agents.get(agent);
  return (
    since <= credential.policyVersion &&
    credential.expiresAtMs > Date.now() &&
    passFor !== undefined &&
    (person?.kind !== 'visitor' || managesAgent(authorOf(workspace, credential.issuer), passFor)) &&
    (credential.signIn === undefined || isLive(workspace, credential.signIn))
  );
}

function isLive(workspace: Workspace, hash: string): boolean {
  const credential = workspace.credentials.get(hash);
  // Most keys never expire, and their calls need not read the clock.
  return credential !== undefined && !(credential.expiresAt && hasExpired(credential, new Date()));
}

export function secretIn(authorization: string | undefined): string | undefined {
  return BEARER.exec(authorization ?? '')?.[1];
}

export function bearerIn(authorization: string | undefined): string {
  const secret = secretIn(authorization);
  if (secret) return secret;
  throw unauthenticated('Send a credential in the header "Authorization: Bearer <credential>".');
}

export function unauthenticated(
  message = 'The credential is unknown, revoked or expired. Get a new one.',
): Refusal {
  return new Refusal('unauthenticated', 'unauthenticated', message);
}
