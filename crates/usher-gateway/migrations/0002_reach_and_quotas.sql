-- The one user whose tabs a key reaches. A key without one reaches the whole tenant, as every key of format 1 does.
ALTER TABLE usher_keys ADD COLUMN for_user TEXT;

-- In a user's session for commands: they have cut outside agents off, and not let them in again.
ALTER TABLE usher_sessions ADD COLUMN is_cut_off BIGINT NOT NULL DEFAULT 0;

-- The length of a session's events, frames and unfinished actions, for the quotas.
ALTER TABLE usher_sessions ADD COLUMN size BIGINT NOT NULL DEFAULT 0;
UPDATE usher_sessions SET size =
    (SELECT coalesce(sum(length(body)), 0) FROM usher_events WHERE session = usher_sessions.id)
  + (SELECT coalesce(sum(length(body)), 0) FROM usher_frames WHERE session = usher_sessions.id)
  + (SELECT coalesce(sum(length(body)), 0) FROM usher_actions WHERE session = usher_sessions.id);

CREATE INDEX usher_frames_unused_by_session ON usher_frames (session, drop_at) WHERE drop_at IS NOT NULL;
CREATE INDEX usher_sessions_empty ON usher_sessions (touched_at) WHERE events = 0;
