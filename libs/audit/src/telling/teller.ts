import { Injectable } from '@nestjs/common';
import { Text } from '#api';
import type { Recorded } from '#event-log';
import { People } from '#workspaces';
import { eventView, EventView } from '../events/views.js';
import type { PolicyRecord } from '../past/policy-history.js';
import { Names } from './names.js';
import { sentenceOf } from './sentences.js';

export class ToldEventView extends EventView {
  @Text("The actor's name, or their id if they have been erased.") actorName!: string;
  @Text('Who did what, in plain words.') sentence!: string;
}

/** Puts events into sentences that name the people in them. */
@Injectable()
export class Teller {
  constructor(private readonly people: People) {}

  async tell(
    workspace: string,
    history: readonly PolicyRecord[],
    events: Recorded[],
  ): Promise<ToldEventView[]> {
    const names = new Names(
      history,
      await this.people.detailsOf(workspace, events.flatMap(peopleIn)),
    );
    return events.map((event) => ({
      ...eventView(event),
      actorName: names.actor(event.actor),
      sentence: sentenceOf(event, names),
    }));
  }
}

/** The ids of those who did it, or to whom it was done. A credential's holder may be an agent. */
export function peopleIn({ actor, data }: Recorded): string[] {
  const { member, holder, by, person } = data as Partial<Record<string, string | { id: string }>>;
  const acting = actor.startsWith('member:') ? actor.slice('member:'.length) : undefined;
  const { owners = [], users = [] } = data as { owners?: string[]; users?: string[] | 'everyone' };
  return [
    acting,
    member,
    holder,
    by,
    person,
    ...owners,
    ...(users === 'everyone' ? [] : users),
  ].flatMap((one) => (typeof one === 'object' ? one.id : (one ?? [])));
}
