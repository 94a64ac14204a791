import type { Cluster, Database } from '#database';
import { EventLog, type Append, type Appended, type Attachment, type Marker } from './event-log.js';

/** What is in PostgreSQL whichever store has the events: attachments, markers and wake-up calls. */
export abstract class BaseLog extends EventLog {
  constructor(
    protected readonly database: Database,
    private readonly cluster: Cluster,
  ) {
    super();
  }

  append(append: Append): Promise<Appended> {
    if (!append.attachments?.some(isLarge)) return this.write(append, false);
    const compressed = append.attachments.filter(isLarge).map(async (one) => one.compress?.());
    return Promise.all(compressed).then(() => this.write(append, true));
  }

  protected abstract write(append: Append, isLarge: boolean): Promise<Appended>;

  async attachment(id: string): Promise<Buffer | undefined> {
    const [row] = await this.database.query<{ sealed: Buffer }>(
      'select sealed from attachments where id = $1',
      id,
    );
    return row?.sealed;
  }

  async attachments(ids: readonly string[], maxBytes: number): Promise<Map<string, Buffer | null>> {
    const rows = await this.database.query<{ id: string; sealed: Buffer | null }>(
      `select id, case when octet_length(sealed) <= $2 then sealed end as sealed
       from attachments where id = any ($1)`,
      ids,
      maxBytes,
    );
    return new Map(rows.map(({ id, sealed }) => [id, sealed]));
  }

  async dropAttachmentRange(from: string, to: string): Promise<void> {
    await this.database.query('delete from attachments where id >= $1 and id < $2', from, to);
  }

  async dropAttachments(ids: readonly string[]): Promise<void> {
    await this.database.query('delete from attachments where id = any ($1)', ids);
  }

  markers(key: string): Promise<Marker[]> {
    return this.database.query(
      `select stream, holder from markers
       where key = $1 and (until is null or until > now()) order by stream`,
      key,
    );
  }

  async dropExpiredMarkers(): Promise<void> {
    await this.database.query('delete from markers where until < now()');
  }

  watch(stream: string, wake: () => void): () => void {
    return this.cluster.on(`stream:${stream}`, wake);
  }
}

function isLarge(attachment: Attachment): boolean {
  return attachment.isLarge === true;
}
