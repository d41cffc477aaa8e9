-- A task is the work of one or more duplicate jobs. A job has a task until it ends, and then a state.
CREATE TABLE tasks (
    key TEXT PRIMARY KEY,
    queue TEXT NOT NULL,
    state TEXT NOT NULL DEFAULT 'queued',
    attempts INTEGER NOT NULL DEFAULT 0,
    created_at REAL NOT NULL,
    due_at REAL NOT NULL,
    watched_at REAL NOT NULL DEFAULT 0,
    worker TEXT,
    lease TEXT,
    lease_starts_at REAL DEFAULT 0,
    lease_ends_at REAL DEFAULT 0,
    spec BLOB NOT NULL
);
CREATE INDEX tasks_in_order ON tasks (state, queue, due_at);

ALTER TABLE jobs RENAME TO old_jobs;
CREATE TABLE jobs (
    id TEXT PRIMARY KEY,
    task TEXT,
    state TEXT,
    attempts INTEGER,
    expires_at REAL,
    spec BLOB NOT NULL,
    outcome BLOB
);
INSERT INTO jobs SELECT id, NULL, state, attempts, expires_at, job_order, outcome FROM old_jobs;
DROP TABLE old_jobs;
CREATE INDEX jobs_by_task ON jobs (task) WHERE task IS NOT NULL;
CREATE INDEX jobs_by_expiry ON jobs (expires_at) WHERE expires_at IS NOT NULL;

CREATE TABLE deposits (
    task TEXT NOT NULL REFERENCES tasks ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    subject TEXT NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (task, subject)
) WITHOUT ROWID;

DROP TABLE spent;
CREATE TABLE quotas (
    bucket TEXT PRIMARY KEY,
    charged_at REAL NOT NULL,
    full_at REAL NOT NULL
) WITHOUT ROWID;

-- From here on, a `day` is a date, or TRACK/DATE. Earlier results have no count of moves.
ALTER TABLE results ADD COLUMN moves INTEGER;
CREATE TABLE move_counts (
    day TEXT NOT NULL,
    assisted INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    players INTEGER NOT NULL,
    PRIMARY KEY (day, assisted, moves)
) WITHOUT ROWID;

-- The numbers of the last change to a day that was asked for, and of the last that was made.
CREATE TABLE day_changes (
    day TEXT PRIMARY KEY,
    asked INTEGER NOT NULL DEFAULT 0,
    made INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;
