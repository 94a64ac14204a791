import { Link } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import type { Schemas } from '#client';
import { useNames } from '../api/names.js';
import { usePages } from '../api/queries.js';
import { Dialog } from '../ui/dialog.js';
import { Choice, type Options } from '../ui/fields.js';
import { dateAndTime } from '../ui/format.js';
import { JsonView } from '../ui/json-view.js';
import { LongList } from '../ui/long-list.js';
import { Facts, Filter, useParam } from '../ui/page.js';
import { Plain } from '../ui/plain.js';
import { Loaded, Nothing } from '../ui/states.js';
import { isoOf } from './moments.js';

type Told = Schemas['TimelineEventView'];

const subjects = (kind: string, names: Options = {}): Options =>
  Object.fromEntries(
    Object.entries(names).map(([id, name]) => [`${kind.toLowerCase()}:${id}`, `${kind}: ${name}`]),
  );

export function Timeline(): ReactNode {
  const [subject = ''] = useParam('subject');
  const [until = '', setUntil] = useParam('until');
  const [withoutCalls, setWithoutCalls] = useParam('withoutCalls');
  const [opened, open] = useState<Told>();
  const [kind, id] = subject.split(':');
  const events = usePages('timeline', {
    ...(kind && { [kind]: id }),
    to: isoOf(until),
    calls: !withoutCalls,
    order: 'newest',
  });
  const options = {
    ...subjects('Agent', useNames('agents')),
    ...subjects('Connection', useNames('connections')),
    ...subjects('Person', useNames('memberNames')),
  };
  return (
    <div className="section">
      <div className="toolbar">
        <Filter name="subject" any="Everything" options={options} />
        <label className="row muted">
          <span className="number">Up to</span>
          <input
            type="datetime-local"
            defaultValue={until}
            onChange={({ target }) => setUntil(target.value)}
          />
        </label>
        <Choice
          label="Show calls"
          checked={!withoutCalls}
          onChange={({ target }) => setWithoutCalls(target.checked ? undefined : 'true')}
        />
      </div>
      <Loaded query={events} empty={<Nothing>Nothing happened that matches.</Nothing>}>
        {(rows) => (
          <div className="card">
            <LongList
              label="Events"
              rows={rows}
              keyOf={({ position }) => String(position)}
              more={events.more}
            >
              {(event) => <Row event={event} onOpen={() => open(event)} />}
            </LongList>
          </div>
        )}
      </Loaded>
      {opened && (
        <Dialog title={opened.type} wide onClose={() => open(undefined)}>
          <p>
            <Plain>{opened.sentence}</Plain>
          </p>
          <Facts
            of={{
              When: dateAndTime(opened.at),
              By: <Plain>{opened.actorName}</Plain>,
              Position: opened.position,
              Stream: <code>{opened.stream}</code>,
            }}
          />
          <JsonView value={opened.data} />
        </Dialog>
      )}
    </div>
  );
}

function Row({
  event: { stream, at, sentence, afterwards },
  onOpen,
}: {
  event: Told;
  onOpen: () => void;
}): ReactNode {
  const [, call] = /^call-(.+)/.exec(stream) ?? [];
  const words = (
    <>
      <span className="lines prose">
        <span>
          <Plain>{sentence}</Plain>
        </span>
        {afterwards.map((turn) => (
          <span key={turn.position} className="muted">
            <Plain>{turn.sentence}</Plain>
          </span>
        ))}
      </span>
      <time className="muted small number" dateTime={at}>
        {dateAndTime(at)}
      </time>
    </>
  );
  return call ? (
    <Link className="item event" to="/calls/$id" params={{ id: call }}>
      {words}
    </Link>
  ) : (
    <button type="button" className="item event" onClick={onOpen}>
      {words}
    </button>
  );
}
