import type pg from 'pg';

const NAME = 'append';
const PLACEHOLDERS = Array.from({ length: 18 }, (_, index) => `$${index + 1}`).join();

/** Once for each connection. */
export const PREPARE_APPEND = `prepare ${NAME} as select append_events(${PLACEHOLDERS})`;

/**
 * One run of the prepared statement. An ordinary query has its result described and parsed anew
 * each time, which is a third of what a commit costs this process.
 */
export class AppendStatement implements pg.Submittable {
  private reply = '';

  constructor(
    private readonly values: (string | Buffer | null)[],
    /** `pg` wraps it to keep the time limit. */
    public callback: (error: Error | undefined, reply: string) => void,
  ) {}

  submit(connection: pg.Connection): void {
    connection.stream.cork();
    connection.bind({ statement: NAME, values: this.values }, true);
    connection.execute({}, true);
    connection.sync();
    connection.stream.uncork();
  }

  handleDataRow({ fields }: { fields: [string] }): void {
    [this.reply] = fields;
  }

  /** The commit is still to come. */
  handleCommandComplete(): void {}

  handleReadyForQuery(): void {
    this.callback(undefined, this.reply);
  }

  handleError(error: Error): void {
    this.callback(error, '');
  }
}
