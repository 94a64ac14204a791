import type pg from 'pg';
import type { Database } from '#database';
import type { Subject, Vault } from './vault.js';

interface Row {
  name: string;
  subject: string;
  sealed: Buffer;
}

/** Named values that live outside the log, encrypted: addresses, credentials, people's details. */
export class Secrets {
  /** A lock is held while a vendor is asked for tokens, which must not use up the shared pool. */
  private readonly lockPool: pg.Pool;

  constructor(
    private readonly database: Database,
    private readonly vault: Vault,
  ) {
    this.lockPool = database.newPool({ max: 16, connectionTimeoutMillis: 60_000 });
  }

  async get(workspace: string, name: string): Promise<string | undefined> {
    return (await this.getMany(workspace, [name])).get(name);
  }

  async getMany(workspace: string, names: string[]): Promise<Map<string, string>> {
    const rows = await this.database.query<Row>(
      'select name, subject, sealed from secrets where workspace = $1 and name = any ($2)',
      workspace,
      names,
    );
    const found = new Map<string, string>();
    for (const { name, subject, sealed } of rows) {
      const person = subject === workspace ? undefined : subject;
      const key = await this.vault.existingKey({ workspace, person });
      if (key) found.set(name, key.open(name, sealed).text);
    }
    return found;
  }

  async put(subject: Subject, name: string, text: string, client?: pg.PoolClient): Promise<void> {
    const { workspace, person = workspace } = subject;
    const { sealed } = (await this.vault.keyFor(subject)).seal(name, text);
    await (client ?? this.database.pool).query(
      `insert into secrets values ($1, $2, $3, $4) on conflict (workspace, name)
       do update set subject = excluded.subject, sealed = excluded.sealed`,
      [workspace, name, person, sealed],
    );
  }

  /** Reads, changes and writes under a lock that holds across nodes. No text deletes the secret. */
  update(
    subject: Subject,
    name: string,
    change: (current: string | undefined) => Promise<string | undefined>,
  ): Promise<string | undefined> {
    const { workspace } = subject;
    const work = async (client: pg.PoolClient): Promise<string | undefined> => {
      const current = await this.get(workspace, name);
      const next = await change(current);
      if (next === undefined) await this.delete(workspace, [name], client);
      else if (next !== current) await this.put(subject, name, next, client);
      return next;
    };
    return this.database.locked(`${workspace}/${name}`, work, this.lockPool);
  }

  async delete(workspace: string, names: string[], client?: pg.PoolClient): Promise<void> {
    await (client ?? this.database.pool).query(
      'delete from secrets where workspace = $1 and name = any ($2)',
      [workspace, names],
    );
  }

  /** The secrets whose names start with `prefix`. */
  list(workspace: string, prefix: string): Promise<{ name: string; createdAt: Date }[]> {
    return this.database.query(
      `select name, created_at as "createdAt" from secrets
       where workspace = $1 and starts_with(name, $2) and name >= $2`,
      workspace,
      prefix,
    );
  }
}
