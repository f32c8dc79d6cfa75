-- One script for SQLite and PostgreSQL. Times are milliseconds since 1970, and flags are 0 or 1.

CREATE TABLE usher_keys (
  id TEXT PRIMARY KEY,
  hash TEXT NOT NULL UNIQUE,
  subject TEXT NOT NULL,
  tenant TEXT NOT NULL,
  scopes TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  revoked_at BIGINT
);

CREATE TABLE usher_replicas (
  id TEXT PRIMARY KEY,
  alive_until BIGINT NOT NULL
);

-- A session is one tab. Its row holds the head of its chain, and is the lock for everything that it owns.
CREATE TABLE usher_sessions (
  id TEXT PRIMARY KEY,
  tenant TEXT NOT NULL,
  owner TEXT NOT NULL,
  started_at BIGINT NOT NULL,
  active_at BIGINT NOT NULL,
  touched_at BIGINT NOT NULL,
  replica TEXT,
  connection TEXT,
  is_open BIGINT NOT NULL DEFAULT 0,
  was_open BIGINT NOT NULL DEFAULT 0,
  frames BIGINT NOT NULL DEFAULT 0,
  actions BIGINT NOT NULL DEFAULT 0,
  events BIGINT NOT NULL DEFAULT 0,
  head TEXT NOT NULL
);
CREATE INDEX usher_sessions_open ON usher_sessions (tenant, is_open, active_at);
CREATE INDEX usher_sessions_shown ON usher_sessions (tenant, was_open, active_at);
CREATE INDEX usher_sessions_owned ON usher_sessions (tenant, owner, active_at);
CREATE INDEX usher_sessions_idle ON usher_sessions (touched_at);

-- A frame that an event refers to has no `drop_at`.
CREATE TABLE usher_frames (
  session TEXT NOT NULL,
  number BIGINT NOT NULL,
  content TEXT NOT NULL,
  is_private BIGINT NOT NULL,
  drop_at BIGINT,
  body TEXT NOT NULL,
  PRIMARY KEY (session, number)
);
CREATE INDEX usher_frames_by_content ON usher_frames (session, content);
CREATE INDEX usher_frames_unused ON usher_frames (drop_at) WHERE drop_at IS NOT NULL;

CREATE TABLE usher_events (
  session TEXT NOT NULL,
  number BIGINT NOT NULL,
  request BIGINT NOT NULL,
  body TEXT NOT NULL,
  hash TEXT NOT NULL,
  PRIMARY KEY (session, number)
);
CREATE INDEX usher_events_by_request ON usher_events (session, request, number);

-- Actions that have not ended. This is the only place that holds an input as it was given.
CREATE TABLE usher_actions (
  session TEXT NOT NULL,
  number BIGINT NOT NULL,
  stage TEXT NOT NULL,
  due_at BIGINT NOT NULL,
  body TEXT NOT NULL,
  PRIMARY KEY (session, number)
);
CREATE INDEX usher_actions_due ON usher_actions (due_at);

CREATE TABLE usher_retries (
  id TEXT PRIMARY KEY,
  fingerprint TEXT NOT NULL,
  session TEXT NOT NULL,
  number BIGINT NOT NULL
);
CREATE INDEX usher_retries_by_session ON usher_retries (session);

-- Events that the host's hook has yet to accept.
CREATE TABLE usher_outbox (
  session TEXT NOT NULL,
  number BIGINT NOT NULL,
  due_at BIGINT NOT NULL,
  attempts BIGINT NOT NULL DEFAULT 0,
  PRIMARY KEY (session, number)
);
CREATE INDEX usher_outbox_due ON usher_outbox (due_at);
