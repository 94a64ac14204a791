import { Injectable } from '@nestjs/common';
import { Admission, LARGE_RESULT_BYTES } from '#admission';
import { EventLog, type Attachment } from '#event-log';
import type { Call, Facts } from '#policy';
import { shareLookups } from '#runtime';
import { isCompressed, Vault, type DataKey, type Subject } from '#vault';

export type Part = 'arguments' | 'values' | 'result' | 'calls' | `note:${number}`;

/** The digest goes into an event, and the attachment beside it. */
export interface Payload extends Attachment {
  digest: string;
}

export function sealPayload(key: DataKey, owner: string, part: Part, text: string): Payload {
  return key.seal(`${owner}:${part}`, text);
}

/** What is made for a person is sealed with their key, and erased with them. */
export function subjectOf(workspace: string, { request }: Call): Subject {
  return { workspace, person: request.person?.id };
}

/** Arguments, results and notes: encrypted, and outside the events. */
@Injectable()
export class Payloads {
  private readonly ifSmall = shareLookups((ids) => this.log.attachments(ids, LARGE_RESULT_BYTES));

  constructor(
    private readonly log: EventLog,
    private readonly vault: Vault,
    private readonly admission: Admission,
  ) {}

  /** Nothing if it has been erased. */
  async open(subject: Subject, owner: string, part: Part): Promise<string | undefined> {
    const id = `${owner}:${part}`;
    const [key, small] = await Promise.all([this.vault.existingKey(subject), this.ifSmall(id)]);
    if (!key || small === undefined) return undefined;
    if (small && !isCompressed(small)) return key.open(id, small).text;
    return this.admission.results.inTurn(subject.workspace, async () => {
      const sealed = small ?? (await this.log.attachment(id));
      return sealed && key.open(id, sealed).text;
    });
  }

  read(workspace: string, call: Call, part: Part): Promise<string | undefined> {
    return this.open(subjectOf(workspace, call), call.id, part);
  }

  /** What rules may read of a call. Nothing if it has been erased. */
  async facts(workspace: string, call: Call): Promise<Facts | undefined> {
    const [json, values] = await Promise.all([
      this.read(workspace, call, 'arguments'),
      call.request.values && this.read(workspace, call, 'values'),
    ]);
    if (json === undefined) return undefined;
    return {
      arguments: json,
      values: values ? (JSON.parse(values) as Facts['values']) : undefined,
    };
  }

  async notes(workspace: string, call: Call): Promise<(Call['notes'][0] & { text: string })[]> {
    const notes = await Promise.all(
      call.notes.map(async (note) => {
        const text = await this.read(workspace, call, `note:${note.version}`);
        return text === undefined ? [] : { ...note, text };
      }),
    );
    return notes.flat();
  }
}
