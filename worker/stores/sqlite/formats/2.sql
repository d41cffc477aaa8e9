-- Jobs with the same question are duplicates.
ALTER TABLE jobs ADD COLUMN question TEXT;
ALTER TABLE jobs ADD COLUMN due_at REAL;
ALTER TABLE jobs ADD COLUMN lease_starts_at REAL;
UPDATE jobs SET question = id, due_at = created_at, lease_starts_at = 0;
DROP INDEX jobs_by_state;
CREATE INDEX jobs_by_state ON jobs (state, lane, due_at);
CREATE INDEX jobs_in_hand ON jobs (question, state) WHERE expires_at IS NULL;

CREATE TABLE spent (
    payer TEXT PRIMARY KEY,
    points INTEGER NOT NULL,
    ends_at REAL NOT NULL
) WITHOUT ROWID;
