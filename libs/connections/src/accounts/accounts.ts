import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { known, type Connection } from '#policy';
import { newId } from '#runtime';
import { Secrets } from '#vault';
import { secretsLeftBy, type Account, type Auth, type Endpoint } from '#vendors';
import { Policies } from '#workspaces';

const ACCOUNT = 'account/';
const TOKENS = 'tokens/';

export interface NewAccount {
  workspace: string;
  connection: string;
  /** The member whose own credential it is. It is sealed with their key. */
  person?: string;
  endpoint: Endpoint;
  auth: Auth;
}

export type StoredAccount = Account & NewAccount;

/** Vendors' addresses and credentials, in the vault. An account never changes, so it can be kept. */
@Injectable()
export class Accounts {
  private readonly opened = new LRUCache<string, StoredAccount>({ max: 20_000 });

  constructor(
    private readonly secrets: Secrets,
    private readonly policies: Policies,
  ) {}

  cached(accountId: string): StoredAccount | undefined {
    return this.opened.get(accountId);
  }

  async get(workspace: string, accountId: string): Promise<StoredAccount | undefined> {
    return (await this.getMany(workspace, [accountId])).get(accountId);
  }

  /** The account that holds a connection's address. */
  async of(workspace: string, { accountId }: Connection): Promise<StoredAccount> {
    return known(await this.get(workspace, accountId));
  }

  async getMany(workspace: string, ids: string[]): Promise<Map<string, StoredAccount>> {
    const names = ids.filter((id) => !this.opened.has(id)).map((id) => ACCOUNT + id);
    if (names.length > 0)
      for (const [name, text] of await this.secrets.getMany(workspace, names))
        this.open(name.slice(ACCOUNT.length), JSON.parse(text) as NewAccount);
    const accounts = ids.flatMap((id) => this.opened.get(id) ?? []);
    return new Map(
      accounts.filter((one) => one.workspace === workspace).map((one) => [one.id, one]),
    );
  }

  /** An account that no event names within an hour is swept away. */
  async store(given: NewAccount): Promise<StoredAccount> {
    const id = newId();
    const replaced = await this.inUse(given);
    const account = { ...given, earlierSecrets: replaced && (await secretsLeftBy(replaced)) };
    await this.secrets.put(account, ACCOUNT + id, JSON.stringify(account));
    return this.open(id, account);
  }

  /** When each account of which anything is stored was made. */
  async stored(workspace: string): Promise<Map<string, Date>> {
    const made = new Map<string, Date>();
    for (const prefix of [TOKENS, ACCOUNT])
      for (const { name, createdAt } of await this.secrets.list(workspace, prefix))
        made.set(name.slice(prefix.length), createdAt);
    return made;
  }

  async delete(workspace: string, id: string): Promise<void> {
    await this.secrets.delete(workspace, [ACCOUNT + id, TOKENS + id]);
    this.forget(id);
  }

  forget(id: string): void {
    this.opened.delete(id);
  }

  /** The account that has this place today: the connection's own, or that person's. */
  private async inUse({ workspace, connection, person }: NewAccount): Promise<Account | undefined> {
    const current = this.policies.cached(workspace).connections.get(connection);
    const id = (person === undefined ? current : current?.people.get(person))?.accountId;
    return id === undefined ? undefined : this.get(workspace, id);
  }

  private open(id: string, stored: NewAccount): StoredAccount {
    const account = this.opened.get(id) ?? {
      ...stored,
      id,
      tokens: {
        read: () => this.secrets.get(stored.workspace, TOKENS + id),
        update: (change) => this.secrets.update(stored, TOKENS + id, change),
      },
    };
    this.opened.set(id, account);
    return account;
  }
}
