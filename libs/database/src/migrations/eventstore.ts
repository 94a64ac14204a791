import { sqlMigration } from './sql-migration.js';

export const eventStore = sqlMigration(
  22,
  'EventStore',
  `
-- Which log is this database's, and where it lives. The first start settles that.
create table log_home (
  one boolean primary key default true check (one),
  id uuid not null default gen_random_uuid(),
  store text check (store in ('postgres', 'eventstore'))
);

-- Where in EventStoreDB's stream each event lies. A start fills in whatever is missing.
create table eventstore_index (
  position bigint primary key,
  first_revision bigint not null,
  last_revision bigint not null,
  at timestamptz not null,
  write uuid not null,
  version integer not null,
  stream text collate "C" not null,
  workspace text collate "C" not null,
  unique (stream, version)
);
create index eventstore_index_by_workspace on eventstore_index (workspace, position);

-- What belongs to a write that is under way. It takes effect if that write gets the revision.
create table eventstore_staged (
  write uuid primary key,
  revision bigint not null,
  attachment_ids text[],
  attachment_bodies bytea[],
  marked_streams text[],
  marked_keys text[],
  marked_holders text[]
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);
alter table eventstore_staged alter attachment_bodies set storage external;
`,
);
