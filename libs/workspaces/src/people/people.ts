import { Injectable } from '@nestjs/common';
import type pg from 'pg';
import type { PassValues } from '#api';
import { Database } from '#database';
import type { Member, Workspace } from '#policy';
import { newId } from '#runtime';
import { Secrets, Vault } from '#vault';

/** For a visitor, `id` is the one that whoever vouched for them uses. */
export type Details = PassValues;

/** The transaction that holds a lock. */
export type Lock = pg.PoolClient;

/** `identity` is an issuer and subject of OIDC. */
type AliasKind = 'email' | 'visitor' | 'identity';

/** Who people are. The log knows them only by random ids, so erasing this leaves it whole. */
@Injectable()
export class People {
  /** Work under a lock needs the shared pool, so those who wait must not fill it. */
  private readonly lockPool: pg.Pool;

  constructor(
    private readonly database: Database,
    private readonly secrets: Secrets,
    private readonly vault: Vault,
  ) {
    this.lockPool = database.newPool({ max: 4, connectionTimeoutMillis: 60_000 });
  }

  /** Our id for a member's email address or a visitor's outside id, made on first sight. */
  async idFor(workspace: string, kind: AliasKind, alias: string): Promise<string> {
    const known = await this.find(workspace, kind, alias);
    if (known) return known;
    const person = newId();
    const name = this.aliasName(workspace, kind, alias);
    return (await this.secrets.update({ workspace, person }, name, async (id) => id ?? person))!;
  }

  find(workspace: string, kind: AliasKind, alias: string): Promise<string | undefined> {
    return this.secrets.get(workspace, this.aliasName(workspace, kind, alias));
  }

  /** The present member, invited or active, who has this address or identity. */
  async memberWith(
    workspace: Workspace,
    kind: AliasKind,
    alias: string,
  ): Promise<Member | undefined> {
    const id = await this.find(workspace.id, kind, alias);
    return id ? workspace.members.get(id) : undefined;
  }

  /** Records a member's details, and makes their address lead to them. */
  async introduce(workspace: string, member: string, details: Details, lock?: Lock): Promise<void> {
    await this.describe(workspace, member, details, lock);
    if (details.email) await this.link(workspace, 'email', details.email, member, lock);
  }

  link(
    workspace: string,
    kind: AliasKind,
    alias: string,
    person: string,
    lock?: Lock,
  ): Promise<void> {
    const name = this.aliasName(workspace, kind, alias);
    return this.secrets.put({ workspace, person }, name, person, lock);
  }

  /**
   * One at a time across nodes, so that two members never get the same address or identity. `work`
   * writes those through `lock`, so that they are not stored if it is lost.
   */
  exclusively<T>(workspace: string, work: (lock: Lock) => Promise<T>): Promise<T> {
    return this.database.locked(`people/${workspace}`, work, this.lockPool);
  }

  describe(workspace: string, person: string, details: Details, lock?: Lock): Promise<void> {
    const text = JSON.stringify(details);
    return this.secrets.put({ workspace, person }, `person:${person}`, text, lock);
  }

  /** By our id. Someone who has been erased is left out. */
  async detailsOf(workspace: string, people: Iterable<string>): Promise<Map<string, Details>> {
    const names = [...new Set(people)].map((person) => `person:${person}`);
    const texts = names.length > 0 ? await this.secrets.getMany(workspace, names) : [];
    return new Map(
      [...texts].map(([name, text]) => [name.slice('person:'.length), JSON.parse(text) as Details]),
    );
  }

  async passValuesOf(workspace: string, member: string): Promise<PassValues> {
    return { ...(await this.detailsOf(workspace, [member])).get(member), id: member };
  }

  private aliasName(workspace: string, kind: AliasKind, alias: string): string {
    const spelled = kind === 'email' ? alias.toLowerCase() : alias;
    return `${kind}:${this.vault.keyedHash(JSON.stringify([workspace, spelled]))}`;
  }
}
