import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type pg from 'pg';
import type { Cluster, Database } from '#database';
import type { MasterKey, MasterKeys } from './master-key.js';

/** The workspace and subject of the one key that belongs to the whole instance. */
export const INSTANCE = '00000000-0000-0000-0000-000000000000';
/** During a rotation the old master key wraps a key for this subject, so that a start needs both. */
const ROTATING = 'ffffffff-ffff-ffff-ffff-ffffffffffff';
const BATCH_KEYS = 1000;
const WAIT_FOR_NODES_MS = 5000;

interface Row {
  workspace: string;
  subject: string;
  /** Empty once the key has been destroyed. */
  wrapped: Buffer;
}

/** Data keys at rest. New ones are wrapped by the master key that wraps the instance's own. */
export class Wrapping {
  private announced?: string;

  constructor(
    private readonly database: Database,
    private readonly masters: MasterKeys,
  ) {}

  /** The instance's key, which is made on first use. Refuses a wrong master key. */
  async open(): Promise<Buffer> {
    if (!(await this.row(INSTANCE, INSTANCE)))
      await this.database.query(
        'insert into data_keys values ($1, $1, $2) on conflict do nothing',
        INSTANCE,
        wrap(await this.masters.first(), INSTANCE, INSTANCE, randomBytes(32)),
      );
    const rotating = await this.row(INSTANCE, ROTATING);
    if (rotating) await this.unwrap(rotating, UNFINISHED);
    const instance = (await this.row(INSTANCE, INSTANCE))!;
    return (await this.unwrap(instance, rotating ? UNFINISHED : WRONG_KEY)).key;
  }

  async find(workspace: string, subject: string): Promise<Buffer | 'destroyed' | undefined> {
    const row = await this.row(workspace, subject);
    return row && (row.wrapped.length === 0 ? 'destroyed' : (await this.unwrap(row)).key);
  }

  /** Of two nodes that make the same key at once, both get the one that was stored. */
  async create(workspace: string, subject: string): Promise<Buffer | 'destroyed'> {
    const instance = (await this.row(INSTANCE, INSTANCE))!;
    const { master } = await this.unwrap(instance);
    // The lock keeps a rotation from beginning between the choice of master key and the write.
    await this.database.query(
      `insert into data_keys select $1, $2, $3 from (
         select from data_keys where workspace = $4 and subject = $4 and wrapped = $5 for share
       ) unrotated on conflict do nothing`,
      workspace,
      subject,
      wrap(master, workspace, subject, randomBytes(32)),
      INSTANCE,
      instance.wrapped,
    );
    return (await this.find(workspace, subject)) ?? this.create(workspace, subject);
  }

  /** An empty row stays, so that a call in flight cannot give the subject a new key. */
  async destroy(workspace: string, subjects: readonly string[]): Promise<void> {
    await this.database.query(
      `with forgotten as (delete from secrets where workspace = $1 and subject = any ($2))
       insert into data_keys select $1, unnest($2::uuid[]), ''
       on conflict (workspace, subject) do update set wrapped = '' where data_keys.wrapped <> ''`,
      workspace,
      subjects,
    );
  }

  /** Tells the other nodes which master keys this one holds. */
  async announce({ node }: Cluster): Promise<void> {
    await this.masters.reload();
    const ids = this.masters.held.map(({ id }) => id);
    if (this.announced === ids.join()) return;
    await this.database.query(
      `insert into master_key_holders values ($1, $2)
       on conflict (node) do update set keys = excluded.keys`,
      node,
      ids,
    );
    this.announced = ids.join();
  }

  /** Wraps every key with the next master key, while nodes serve. It can be run again if cut off. */
  rotate(cluster: Cluster, onProgress: (done: number, total: number) => void): Promise<void> {
    // A rotation that has lost its lock must not write: its next key may be retired by now.
    return this.database.lockedInSteps('master-key', async (lock) => {
      const next = await this.masters.next();
      await this.awaitHolders(cluster, next);
      await this.switchTo(next, lock);
      const [counted] = await this.database.query<{ total: number }>(
        'select count(*)::int as total from data_keys where workspace <> $1',
        INSTANCE,
      );
      let last = { workspace: INSTANCE, subject: ROTATING };
      for (let done = 0; ;) {
        const rows = await this.database.query<Row>(
          `select * from data_keys where (workspace, subject) > ($1, $2)
           order by workspace, subject limit ${BATCH_KEYS}`,
          last.workspace,
          last.subject,
        );
        if (rows.length === 0) break;
        await this.rewrap(rows, next, lock);
        last = rows.at(-1)!;
        onProgress((done += rows.length), counted!.total);
      }
      await lock.query('delete from data_keys where workspace = $1 and subject = $2', [
        INSTANCE,
        ROTATING,
      ]);
      await this.masters.promote();
    });
  }

  private async awaitHolders(cluster: Cluster, next: MasterKey): Promise<void> {
    await this.announce(cluster);
    const deadline = Date.now() + WAIT_FOR_NODES_MS;
    for (;;) {
      const lacking = await this.database.query(
        `select unnest($1::uuid[])
         except select node from master_key_holders where $2 = any (keys)`,
        [...(await cluster.liveNodes())],
        next.id,
      );
      if (lacking.length === 0) return;
      if (Date.now() > deadline)
        throw new Error(
          `${lacking.length} of the running nodes cannot read the next master key. Give every node the same COUNTERSIGN_NEXT_MASTER_KEY, or the same data folder, and try again. The database was not changed.`,
        );
      await sleep(100);
    }
  }

  private async switchTo(next: MasterKey, lock: pg.PoolClient): Promise<void> {
    const instance = (await this.row(INSTANCE, INSTANCE))!;
    const { master, key } = await this.unwrap(instance);
    if (master.id === next.id) return;
    await lock.query(
      `with begun as (insert into data_keys values ($1, $2, $3) on conflict do nothing)
       update data_keys set wrapped = $4 where workspace = $1 and subject = $1`,
      [
        INSTANCE,
        ROTATING,
        wrap(master, INSTANCE, ROTATING, randomBytes(32)),
        wrap(next, INSTANCE, INSTANCE, key),
      ],
    );
  }

  private async rewrap(batch: Row[], next: MasterKey, lock: pg.PoolClient): Promise<void> {
    const rows = batch.filter(({ wrapped }) => wrapped.length > 0);
    const rewrapped: Buffer[] = [];
    for (const row of rows)
      rewrapped.push(wrap(next, row.workspace, row.subject, (await this.unwrap(row)).key));
    // A key that was destroyed since it was read stays destroyed.
    await lock.query(
      `update data_keys k set wrapped = n.wrapped
       from unnest($1::uuid[], $2::uuid[], $3::bytea[]) n(workspace, subject, wrapped)
       where (k.workspace, k.subject) = (n.workspace, n.subject) and k.wrapped <> ''`,
      [rows.map(({ workspace }) => workspace), rows.map(({ subject }) => subject), rewrapped],
    );
  }

  private async row(workspace: string, subject: string): Promise<Row | undefined> {
    const [row] = await this.database.query<Row>(
      'select * from data_keys where workspace = $1 and subject = $2',
      workspace,
      subject,
    );
    return row;
  }

  private async unwrap(row: Row, problem = STRANGE_KEY): Promise<Unwrapped> {
    const known = this.tryHeldKeys(row);
    if (known) return known;
    await this.masters.reload();
    const unwrapped = this.tryHeldKeys(row);
    if (!unwrapped) throw new Error(problem);
    return unwrapped;
  }

  private tryHeldKeys({ workspace, subject, wrapped }: Row): Unwrapped | undefined {
    for (const master of this.masters.held)
      try {
        const { text } = master.key.open(`${workspace}/${subject}`, wrapped);
        return { master, key: Buffer.from(text, 'base64') };
      } catch {
        // The other one may fit.
      }
    return undefined;
  }
}

interface Unwrapped {
  master: MasterKey;
  key: Buffer;
}

function wrap({ key: master }: MasterKey, workspace: string, subject: string, key: Buffer): Buffer {
  return master.seal(`${workspace}/${subject}`, key.toString('base64')).sealed;
}

const WRONG_KEY =
  'The master key is missing, or is not the one that this database is encrypted with. Set COUNTERSIGN_MASTER_KEY to that key, or put master.key back in the data folder. Nothing was changed.';
const UNFINISHED =
  'A rotation of the master key is unfinished, so both keys are needed. Set COUNTERSIGN_MASTER_KEY to the old key and COUNTERSIGN_NEXT_MASTER_KEY to the new one, and run `countersign keys rotate-master` again. Nothing was changed.';
const STRANGE_KEY =
  "A data key is damaged, or wrapped by a master key that this node doesn't hold.";
