import type pg from 'pg';

const IDLE_MS = 100;
const PLACEHOLDERS = Array.from({ length: 18 }, (_, index) => `$${index + 1}`).join();
const TEXT = `select append_events(${PLACEHOLDERS})`;

/** One connection, on which a batch is sent without waiting for the answer to the one before it. */
export class Pipe {
  underWay = 0;
  /** False once it has failed or has been idle. The batches under way still get their answers. */
  isOpen = true;
  private hasFailed = false;
  private readonly idle = setTimeout(() => this.underWay > 0 || this.release(), IDLE_MS);

  private readonly fail = (): void => {
    this.isOpen = false;
    this.hasFailed = true;
  };

  constructor(private readonly client: pg.PoolClient) {
    client.on('error', this.fail);
  }

  async send(values: unknown[]): Promise<string> {
    this.underWay++;
    try {
      const query = { name: 'append', text: TEXT, values, rowMode: 'array' } as const;
      return (await this.client.query<[string]>(query)).rows[0]![0];
    } catch (error) {
      this.fail();
      throw error;
    } finally {
      if (--this.underWay === 0 && this.hasFailed) this.release();
      else this.idle.refresh();
    }
  }

  private release(): void {
    this.isOpen = false;
    clearTimeout(this.idle);
    this.client.off('error', this.fail).release(this.hasFailed);
  }
}
