CREATE TABLE claims (
  workspace INTEGER NOT NULL REFERENCES workspaces ON DELETE CASCADE,
  number TEXT NOT NULL,
  holder TEXT NOT NULL,
  summary TEXT NOT NULL,
  amount_cents INTEGER NOT NULL,
  status TEXT NOT NULL,
  team TEXT NOT NULL DEFAULT 'Intake',
  note TEXT NOT NULL DEFAULT '',
  awaited_document TEXT NOT NULL DEFAULT '',
  PRIMARY KEY (workspace, number)
) STRICT;

CREATE TABLE payouts (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  workspace INTEGER NOT NULL REFERENCES workspaces ON DELETE CASCADE,
  claim TEXT NOT NULL,
  amount_cents INTEGER NOT NULL
) STRICT;

-- Names a visitor in the trace. It is random, because replicas that share a trace may each number their own workspaces.
ALTER TABLE workspaces ADD COLUMN visitor TEXT NOT NULL DEFAULT '';
UPDATE workspaces SET visitor = 'visitor-' || lower(hex(randomblob(5)));
CREATE UNIQUE INDEX workspaces_by_visitor ON workspaces (visitor);
