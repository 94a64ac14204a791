import type pg from 'pg';
import { ANY_HOLDER, type Append, type Appended, type Conflict } from '../event-log.js';
import type { End, NewMarker, Staged } from './log-index.js';
import type { Stored } from './records.js';

/** What becomes of a batch, if it is written right after the end that it was judged at. */
export interface Judgement extends Staged {
  results: Appended[];
  events: Stored[];
  announced: string[];
}

interface Facts {
  versions: Map<string, number>;
  markers: NewMarker[];
}

/** Checks each append's conditions against the log and the appends before it. */
export async function judge(
  client: pg.PoolClient,
  appends: Append[],
  end: End,
): Promise<Judgement> {
  const facts = await factsFor(client, appends);
  const all: Judgement = { results: [], events: [], attachments: [], markers: [], announced: [] };
  const at = end.now.toISOString();
  let { position } = end;
  for (const append of appends) {
    const conflict = conflictOf(append, facts);
    if (conflict) {
      all.results.push({ conflict });
      continue;
    }
    const { workspace, stream, actor, marker } = append;
    let version = append.expectedVersion;
    const common = { workspace, stream, schemaVersion: 1, at, actor };
    for (const { type, data } of append.events)
      all.events.push({ position: ++position, version: ++version, ...common, type, data });
    facts.versions.set(stream, version);
    if (marker?.change === 'set') {
      const added = { stream, key: marker.key, holder: marker.holder };
      all.markers.push(added);
      facts.markers.push({ ...added });
    } else if (marker) {
      all.events.at(-1)!.marker = marker;
      const index = facts.markers.findIndex((one) => one.stream === stream);
      if (index >= 0 && marker.change === 'clear') facts.markers.splice(index, 1);
      else if (index >= 0) facts.markers[index]!.holder = undefined;
    }
    all.attachments.push(...(append.attachments ?? []));
    if (append.announce) all.announced.push(stream);
    all.results.push({ at: end.now, position });
  }
  return all;
}

function conflictOf(append: Append, { versions, markers }: Facts): Conflict | undefined {
  const { stream, expectedVersion, guard, unlessMarked: free } = append;
  if (guard && versions.get(guard.stream) !== guard.version) return 'guard';
  if (versions.get(stream) !== expectedVersion) return 'version';
  if (!free) return undefined;
  const isInTheWay = ({ key, holder }: NewMarker): boolean =>
    key === free.key && (!holder || ![holder, ANY_HOLDER].includes(free.holder));
  return markers.some(isInTheWay) ? 'marker' : undefined;
}

async function factsFor(client: pg.PoolClient, appends: Append[]): Promise<Facts> {
  const streams = appends.flatMap(({ stream, guard }) => (guard ? [stream, guard.stream] : stream));
  const keys = appends.flatMap(({ unlessMarked }) => unlessMarked?.key ?? []);
  const { rows } = await client.query<{ versions: [string, number][]; markers: NewMarker[] }>(
    `select
       (select json_agg(json_build_array(name, coalesce(
          (select version from eventstore_index where stream = name order by version desc limit 1),
          0)))
        from unnest($1::text[]) name) as versions,
       (select coalesce(json_agg(m), '[]') from markers m
        where key = any ($2) and (until is null or until > clock_timestamp())) as markers`,
    [[...new Set(streams)], keys],
  );
  return { versions: new Map(rows[0]!.versions), markers: rows[0]!.markers };
}
