import type { Recorded } from '../event-log.js';

const SCHEMA_VERSION = 1;
/** All of a body that comes before its data. */
const OPENING = /^\[(\d+),("(?:[^"\\]|\\.)*"),/;

export function bodyOf(actor: string, data: object): string {
  return JSON.stringify([SCHEMA_VERSION, actor, data]);
}

/** An event as its row holds it. The data stays text until it is read, as the sealer never does. */
export class Stored implements Recorded {
  readonly schemaVersion: number;
  readonly actor: string;
  readonly dataJson: string;
  private parsed?: object;

  constructor(
    readonly position: number,
    readonly at: Date,
    readonly workspace: string,
    readonly stream: string,
    readonly version: number,
    readonly type: string,
    body: string,
  ) {
    const [opening, schemaVersion, actor] = OPENING.exec(body)!;
    this.schemaVersion = Number(schemaVersion);
    this.actor = actor!.includes('\\') ? (JSON.parse(actor!) as string) : actor!.slice(1, -1);
    this.dataJson = body.slice(opening.length, -1);
  }

  get data(): object {
    return (this.parsed ??= JSON.parse(this.dataJson) as object);
  }
}
