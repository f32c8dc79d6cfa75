-- The browser's name for a new task, so that sending it again adds no second one.
ALTER TABLE tasks ADD COLUMN token TEXT;
CREATE UNIQUE INDEX tasks_by_token ON tasks (workspace, token);

CREATE TABLE policyholders (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  workspace INTEGER NOT NULL REFERENCES workspaces ON DELETE CASCADE,
  name TEXT NOT NULL,
  email TEXT NOT NULL,
  phone TEXT NOT NULL,
  city TEXT NOT NULL,
  plan TEXT NOT NULL,
  deductible INTEGER NOT NULL,
  paperless INTEGER NOT NULL DEFAULT 0,
  -- Counts its saves, so that a form which was opened before the last one is refused.
  version INTEGER NOT NULL DEFAULT 0,
  UNIQUE (workspace, email)
) STRICT;
