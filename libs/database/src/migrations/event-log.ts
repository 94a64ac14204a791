import { sqlMigration } from './sql-migration.js';

export const eventLog = sqlMigration(
  1,
  'EventLog',
  `
-- Bodies are bytes, because jsonb refuses NUL and lone surrogates and reorders keys.
create table events (
  position bigint primary key,
  at timestamptz not null,
  workspace uuid not null,
  version integer not null,
  stream text collate "C" not null,
  type text collate "C" not null,
  body bytea not null,
  unique (stream, version)
);
create index events_by_workspace on events (workspace, position);

create function refuse_change() returns trigger language plpgsql as $$
begin
  raise exception '% can only be added to', tg_table_name;
end $$;
create trigger events_are_final before update or delete or truncate on events
  for each statement execute function refuse_change();

-- Ciphertext does not compress, so it is stored without trying.
create table attachments (
  id text collate "C" primary key,
  sealed bytea not null
);
alter table attachments alter sealed set storage external;

create table markers (
  stream text collate "C" primary key,
  key text collate "C" not null,
  holder text collate "C",
  until timestamptz
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000);
create index markers_by_key on markers (key);

create table snapshots (
  stream text collate "C" primary key,
  format text not null,
  state bytea not null
);

create table checkpoints (
  projection text primary key,
  position bigint not null
);

create table nodes (
  id uuid primary key,
  backend_pid integer not null,
  seen_at timestamptz not null
);

create function lines(text) returns text[] language sql immutable
  return string_to_array($1, chr(10));

-- Writes a whole batch and returns "<head before it>,<time in ms>". Or writes nothing, and returns
-- "failed," and the numbers of the conditions that failed. Each text is a list, one item a line.
create function append_events(
  expected_streams text, expected_versions text, free_keys text, free_holders text,
  marked_streams text, marked_keys text, marked_holders text,
  released_streams text, released_seconds text, unmarked_streams text, announced_streams text,
  workspaces text, streams text, versions text, types text, bodies text,
  attachment_ids text, attachment_bodies bytea[]
) returns text language plpgsql as $$
declare
  attached text[];
  locked text;
  failed bigint[];
  head bigint;
  at_now timestamptz;
begin
  -- Before the lock, so that nobody waits for large ones. An id that is taken means a conflict below.
  if attachment_ids is not null then
    with added as (
      insert into attachments select unnest(lines(attachment_ids)), unnest(attachment_bodies)
      on conflict do nothing returning id)
    select array(table added) into attached;
  end if;

  -- Held until commit, so positions are dense and in commit order: no reader skips an event.
  locked := pg_advisory_xact_lock(7262001);
  select position, at into head, at_now from events order by position desc limit 1;
  head := coalesce(head, 0);
  at_now := greatest(at_now, date_trunc('milliseconds', clock_timestamp()));

  failed := array(
    select n from unnest(lines(expected_streams), lines(expected_versions))
      with ordinality e(stream, version, n)
    where e.version::integer <> coalesce((
      select version from events where stream = e.stream order by version desc limit 1), 0));
  if free_keys is not null then
    failed := failed || array(
      select -n from unnest(lines(free_keys), lines(free_holders)) with ordinality f(key, holder, n)
      where (
        select true from markers m
        where m.key = f.key and (m.until is null or m.until > now())
          and (m.holder is null or f.holder not in (m.holder, '*'))
        limit 1));
  end if;
  if cardinality(failed) > 0 then
    delete from attachments where id = any (attached);
    return 'failed,' || array_to_string(failed, ',');
  end if;
  if cardinality(attached) <> cardinality(attachment_bodies) then
    raise exception 'the id of an attachment is taken';
  end if;

  -- In a select list the sets advance together, and are not first copied to a table of their own.
  insert into events
  select generate_series(head + 1, head + cardinality(lines(versions))), at_now,
    unnest(lines(workspaces))::uuid, unnest(lines(versions))::integer, unnest(lines(streams)),
    unnest(lines(types)), convert_to(unnest(lines(bodies)), 'UTF8');

  if marked_streams is not null then
    insert into markers select unnest(lines(marked_streams)), unnest(lines(marked_keys)),
      nullif(unnest(lines(marked_holders)), '');
  end if;
  if released_streams is not null then
    update markers
    set holder = null, until = at_now + make_interval(secs => nullif(r.seconds::integer, 0))
    from unnest(lines(released_streams), lines(released_seconds)) r(stream, seconds)
    where markers.stream = any (lines(released_streams)) and markers.stream = r.stream;
  end if;
  if unmarked_streams is not null then
    delete from markers where stream = any (lines(unmarked_streams));
  end if;
  if announced_streams is not null then
    perform pg_notify('countersign', 'stream:' || unnest(lines(announced_streams)));
  end if;
  return head || ',' || (date_part('epoch', at_now) * 1000)::bigint;
end $$;
`,
);
