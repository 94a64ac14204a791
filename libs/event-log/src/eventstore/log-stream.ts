import {
  BACKWARDS,
  END,
  EventStoreDBClient,
  NO_STREAM,
  NotLeaderError,
  StreamNotFoundError,
  UnavailableError,
  WrongExpectedVersionError,
  type BaseOptions,
  type EventData,
  type ReadStreamOptions,
  type RecordedEvent,
} from '@eventstore/db-client';

const READ_TIMEOUT_MS = 10_000;
const CREDENTIALS = /(?<=:\/\/)([^:]*):(.*)@/;

/** The one stream in EventStoreDB that holds the log. Only the leader is asked. */
export class LogStream {
  private readonly client: EventStoreDBClient;
  private readonly options: BaseOptions = { requiresLeader: true };

  constructor(
    url: string,
    readonly name: string,
  ) {
    // The client prints an address that it dislikes, so it never sees the password in one.
    const [, username, password] = CREDENTIALS.exec(url) ?? [];
    try {
      if (username && password)
        this.options.credentials = {
          username: decodeURIComponent(username),
          password: decodeURIComponent(password),
        };
      this.client = EventStoreDBClient.connectionString(url.replace(CREDENTIALS, ''));
    } catch (error) {
      throw unusable(error);
    }
    // Holds it to the plain Append. With BatchAppend it waits for a reply with no deadline.
    Object.assign(this.client, { supports: () => Promise.resolve(false) });
  }

  /** False if the stream is not at this revision. A stream that does not exist is at -1. */
  append(revision: number, records: EventData[]): Promise<boolean> {
    const expectedRevision = revision < 0 ? NO_STREAM : BigInt(revision);
    // Sent again with the same ids, an append that had arrived succeeds and writes nothing.
    return this.ask(async () => {
      try {
        const options = { ...this.options, expectedRevision } as const;
        return (await this.client.appendToStream(this.name, records, options)).success;
      } catch (error) {
        if (error instanceof WrongExpectedVersionError) return false;
        throw error;
      }
    });
  }

  read(revision: number, maxCount: number): Promise<RecordedEvent[]> {
    return this.ask(() => this.collect({ fromRevision: BigInt(revision), maxCount }));
  }

  async last(): Promise<RecordedEvent | undefined> {
    const options = { fromRevision: END, direction: BACKWARDS, maxCount: 1 } as const;
    return (await this.ask(() => this.collect(options)))[0];
  }

  close(): Promise<void> {
    return this.client.dispose();
  }

  private async collect(options: ReadStreamOptions): Promise<RecordedEvent[]> {
    const reading = this.client.readStream(this.name, { ...this.options, ...options });
    // The client gives a read no deadline, whatever it is told.
    const timer = setTimeout(() => {
      reading.destroy(new Error('it does not answer'));
      reading.cancel().catch(() => undefined);
    }, READ_TIMEOUT_MS);
    const records: RecordedEvent[] = [];
    try {
      for await (const { event } of reading) {
        timer.refresh();
        if (event) records.push(event);
      }
    } catch (error) {
      if (!(error instanceof StreamNotFoundError)) throw error;
    } finally {
      clearTimeout(timer);
    }
    return records;
  }

  /** After these errors the client connects anew, to the leader if it was told of one. */
  private async ask<T>(request: () => Promise<T>): Promise<T> {
    try {
      return await request().catch((error: unknown) => {
        if (!(error instanceof NotLeaderError || error instanceof UnavailableError)) throw error;
        return new Promise((resolve) => setImmediate(resolve)).then(request);
      });
    } catch (error) {
      throw unusable(error);
    }
  }
}

export function lacks({ name }: LogStream, position: number): Error {
  return new Error(
    `The stream ${name} in EventStoreDB lacks event ${position} of this database's log. ` +
      'Restore EventStoreDB from a backup that is no older than the database.',
  );
}

function unusable(error: unknown): Error {
  const reason = (error as Error).message.trim();
  return new Error(`Cannot use EventStoreDB (${reason}). Check COUNTERSIGN_EVENTSTORE_URL.`);
}
