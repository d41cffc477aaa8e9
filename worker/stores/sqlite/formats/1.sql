-- Times are seconds since the epoch; days are ISO dates.

CREATE TABLE IF NOT EXISTS jobs (
    id TEXT PRIMARY KEY,
    lane TEXT NOT NULL,
    state TEXT NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    created_at REAL NOT NULL,
    lease_ends_at REAL,
    expires_at REAL,
    job_order BLOB NOT NULL,
    outcome BLOB
);
CREATE INDEX IF NOT EXISTS jobs_by_state ON jobs (state, lane, created_at);
CREATE INDEX IF NOT EXISTS jobs_by_expiry ON jobs (expires_at) WHERE expires_at IS NOT NULL;

CREATE TABLE IF NOT EXISTS lines (
    key BLOB PRIMARY KEY,
    moves TEXT NOT NULL,
    effort INTEGER NOT NULL,
    expires_at REAL NOT NULL
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS lines_by_expiry ON lines (expires_at);

CREATE TABLE IF NOT EXISTS shelves (shelf BLOB PRIMARY KEY) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS stock (
    shelf BLOB NOT NULL,
    deal BLOB NOT NULL,
    PRIMARY KEY (shelf, deal)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS dailies (day TEXT PRIMARY KEY, deal BLOB NOT NULL) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS results (
    day TEXT NOT NULL,
    player TEXT NOT NULL,
    elapsed_ms INTEGER NOT NULL,
    assisted INTEGER NOT NULL,
    PRIMARY KEY (day, player)
) WITHOUT ROWID;

-- A Fenwick tree over the results' times; see results.py.
CREATE TABLE IF NOT EXISTS result_counts (
    day TEXT NOT NULL,
    assisted INTEGER NOT NULL,
    node INTEGER NOT NULL,
    players INTEGER NOT NULL,
    PRIMARY KEY (day, assisted, node)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS workers (
    lane TEXT NOT NULL,
    name TEXT NOT NULL,
    expires_at REAL NOT NULL,
    PRIMARY KEY (lane, name)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS counters (name TEXT PRIMARY KEY, amount REAL NOT NULL) WITHOUT ROWID;
