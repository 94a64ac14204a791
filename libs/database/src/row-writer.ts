import type pg from 'pg';
import type { EntityTarget, ObjectLiteral } from 'typeorm';
import { binaryArray } from './arrays.js';
import type { Database } from './database.js';

/** Writes many rows of an entity in one statement. TypeORM's `save` costs ten times as much. */
export class RowWriter<Row extends ObjectLiteral> {
  private readonly columns: { property: string; type: string }[];
  private readonly insert: string;
  private readonly remove: string;

  constructor(database: Database, entity: EntityTarget<Row>) {
    const { tableName, columns } = database.orm.getMetadata(entity);
    this.columns = columns.map((one) => ({ property: one.propertyName, type: String(one.type) }));
    const names = columns.map(({ databaseName }) => databaseName);
    const values = this.columns.map(({ type }, index) =>
      type === 'timestamptz'
        ? `to_timestamp(unnest($${index + 1}::bigint[])::float8 / 1000)`
        : `unnest($${index + 1}::${type}[])`,
    );
    this.insert = `insert into ${tableName} (${names.join()}) select ${values.join()}`;
    this.remove = `delete from ${tableName} where id = any ($1)`;
  }

  async replace<Item extends { id: string; isNew: boolean }>(
    client: pg.PoolClient,
    items: Item[],
    rowOf: (item: Item) => Row,
  ): Promise<void> {
    if (items.length === 0) return;
    const outdated = items.filter(({ isNew }) => !isNew).map(({ id }) => id);
    if (outdated.length > 0) await client.query(this.remove, [outdated]);
    const rows = items.map(rowOf);
    const arrays = this.columns.map(({ property, type }) =>
      arrayOf(
        type,
        rows.map((row): unknown => row[property]),
      ),
    );
    await client.query(this.insert, arrays);
  }
}

/** Ids, numbers and times need no quoting, which is most of what `pg` spends on an array. */
function arrayOf(type: string, values: unknown[]): Buffer | string | null {
  if (type === 'text') return binaryArray('text', values as string[]);
  return `{${values.map((value) => (value as Date | string | null)?.valueOf() ?? 'null').join()}}`;
}
