-- Running code reads only this format's payloads, so a job that has not ended fails.
-- The scheduler's own jobs are deleted instead: a failed one would stop that work for an hour.
DELETE FROM jobs WHERE expires_at IS NULL
    AND json_extract(CAST(spec AS TEXT), '$.kind') IN ('daily', 'restock');
UPDATE jobs SET task = NULL, state = 'failed', attempts = 0, expires_at = strftime('%s') + 3600,
    outcome = CAST('{"code":"service_upgraded"}' AS BLOB)
    WHERE expires_at IS NULL OR outcome = CAST('{"code":"job_displaced"}' AS BLOB);
DELETE FROM tasks;

-- Tasks run in the order of their turns; see Admission in policy.py.
DROP TABLE deposits;
ALTER TABLE tasks DROP COLUMN watched_at;
ALTER TABLE tasks RENAME COLUMN due_at TO turn;
ALTER TABLE tasks ADD COLUMN cost INTEGER;
ALTER TABLE jobs ADD COLUMN caller TEXT;
-- Each caller's next turn. The row with an empty caller is the queue's clock.
CREATE TABLE turns (
    queue TEXT NOT NULL,
    caller TEXT NOT NULL,
    turn INTEGER NOT NULL,
    PRIMARY KEY (queue, caller)
) WITHOUT ROWID;
CREATE TRIGGER advance_clock AFTER UPDATE OF state ON tasks WHEN new.state = 'running'
BEGIN UPDATE turns SET turn = max(turn, new.turn) WHERE queue = new.queue AND caller = ''; END;

ALTER TABLE shelves ADD COLUMN used_at REAL NOT NULL DEFAULT 0;
ALTER TABLE shelves ADD COLUMN ordered INTEGER NOT NULL DEFAULT 0;

DELETE FROM lines;
ALTER TABLE lines RENAME COLUMN effort TO thoroughness;
