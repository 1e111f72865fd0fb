// Names and payloads are `bytea`, because `text` refuses a NUL and `jsonb` reorders keys.

/** The tables of one feature. They are created together, so `last` stands for all. */
export interface Tables {
  readonly last: string;
  readonly sql: string;
}

export const ARCHIVE: Tables = {
  last: 'x_redis_archive_requests',
  sql: `
CREATE TABLE IF NOT EXISTS x_redis_archive_logs (
  id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  name bytea NOT NULL UNIQUE,
  sweeps bigint NOT NULL DEFAULT 0
);
CREATE TABLE IF NOT EXISTS x_redis_archive_events (
  position bigint NOT NULL,
  version bigint NOT NULL,
  log integer NOT NULL,
  bytes integer NOT NULL,
  mark text NOT NULL,
  origin text,
  aggregate bytea NOT NULL,
  record bytea,
  PRIMARY KEY (log, position),
  UNIQUE (aggregate, log, version)
);
CREATE TABLE IF NOT EXISTS x_redis_archive_aggregates (
  position bigint NOT NULL,
  version bigint NOT NULL,
  log integer NOT NULL,
  erased boolean NOT NULL DEFAULT false,
  aggregate bytea NOT NULL,
  PRIMARY KEY (aggregate, log)
);
CREATE TABLE IF NOT EXISTS x_redis_archive_requests (
  position bigint NOT NULL,
  first_version bigint NOT NULL,
  last_version bigint NOT NULL,
  log integer NOT NULL,
  aggregate bytea NOT NULL,
  request bytea NOT NULL,
  PRIMARY KEY (aggregate, log, request)
);`,
};

export const PROJECTIONS: Tables = {
  last: 'x_redis_projections',
  sql: `
CREATE TABLE IF NOT EXISTS x_redis_projections (
  name bytea NOT NULL,
  source bytea NOT NULL,
  partition integer NOT NULL,
  cursor text,
  revision uuid NOT NULL,
  PRIMARY KEY (name, source, partition)
);`,
};

export const OUTBOX: Tables = {
  last: 'x_redis_outbox',
  sql: `
CREATE TABLE IF NOT EXISTS x_redis_outbox (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  request_id uuid NOT NULL,
  lane integer NOT NULL,
  topic bytea NOT NULL,
  key bytea,
  payload bytea NOT NULL
);`,
};

/** Creates every table of this package. Once they exist, the package needs no right to create any. */
export const migrationSql: string = [ARCHIVE, PROJECTIONS, OUTBOX]
  .map(({ sql }) => `${sql.trim()}\n`)
  .join('');
