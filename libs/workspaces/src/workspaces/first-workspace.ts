import { Injectable } from '@nestjs/common';
import type { MemberPrincipal } from '#api';
import { Database } from '#database';
import { known, type NewCredential } from '#policy';
import { logger, newId, Settings } from '#runtime';
import { Secrets, Vault } from '#vault';
import { Minter } from '../credentials/minter.js';
import { People, type Lock } from '../people/people.js';
import { Policies } from '../policies/policies.js';

const TAKEN_IN = 'owner-token';

export interface Opened {
  owner: MemberPrincipal;
  /** Only when it was generated just now. */
  token?: string;
}

/** An instance starts with one workspace and one owner. */
@Injectable()
export class FirstWorkspace {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly vault: Vault,
    private readonly secrets: Secrets,
    private readonly policies: Policies,
    private readonly people: People,
    private readonly minter: Minter,
  ) {}

  /** Makes it if there is none, and takes in OWNER_TOKEN. Any number of nodes may do so at once. */
  open(): Promise<Opened> {
    return this.database.locked('first-workspace', async (lock) => {
      const token = (await this.policies.first()) ? undefined : await this.create();
      const workspace = known(await this.policies.first());
      const { members } = await this.policies.current(workspace);
      const owners = [...members.values()].filter(({ role }) => role === 'owner');
      const { id } = known(owners.find(({ status }) => status === 'active') ?? owners[0]);
      const { ownerToken } = this.settings;
      if (ownerToken) await this.takeIn(workspace, id, this.vault.keyedHash(ownerToken), lock);
      return { owner: { kind: 'member', workspace, id }, token };
    });
  }

  /** Returns the token that it generated, unless the lock was lost and another node was first. */
  private async create(): Promise<string | undefined> {
    const [workspace, owner] = [newId(), newId()];
    await this.people.describe(workspace, owner, { name: 'Owner' });
    await this.policies.change(
      { kind: 'system', workspace },
      { type: 'CreateWorkspace', name: 'Countersign', owner },
    );
    const generated = this.settings.ownerToken
      ? undefined
      : this.minter.credential(workspace, 'token', owner, { name: 'First token' });
    if (generated) await this.issue(workspace, generated.credential);
    return (await this.policies.registerFirst(workspace)) ? generated?.secret : undefined;
  }

  /** Only a new value is taken in, or a restart would undo a revocation or an owner's removal. */
  private async takeIn(workspace: string, holder: string, hash: string, lock: Lock): Promise<void> {
    if ((await this.secrets.get(workspace, TAKEN_IN)) !== hash) {
      const name = 'COUNTERSIGN_OWNER_TOKEN';
      await this.issue(workspace, { id: newId(), kind: 'setting', holder, hash, name });
      await this.secrets.put({ workspace }, TAKEN_IN, hash, lock);
    } else if (!this.policies.cached(workspace).credentials.has(hash))
      logger.warn('COUNTERSIGN_OWNER_TOKEN has been revoked. Remove it, or set a new value.');
  }

  private async issue(workspace: string, token: NewCredential): Promise<void> {
    const command = { type: 'IssueToken', token, now: new Date() } as const;
    await this.policies.change({ kind: 'system', workspace }, command);
  }
}
