CREATE TABLE workspaces (
  id INTEGER PRIMARY KEY,
  session TEXT NOT NULL UNIQUE,
  created_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP
) STRICT;

-- A setting that has no row has its default.
CREATE TABLE settings (
  workspace INTEGER NOT NULL REFERENCES workspaces ON DELETE CASCADE,
  key TEXT NOT NULL,
  value TEXT NOT NULL,
  PRIMARY KEY (workspace, key)
) STRICT;

CREATE TABLE tasks (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  workspace INTEGER NOT NULL REFERENCES workspaces ON DELETE CASCADE,
  title TEXT NOT NULL,
  priority TEXT NOT NULL,
  is_done INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX tasks_by_workspace ON tasks (workspace);
