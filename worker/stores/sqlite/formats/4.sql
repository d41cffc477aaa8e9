-- Running code reads only this format's payloads, so a job that has not ended fails.
-- The scheduler's own jobs are deleted instead: a failed one would stop that work for an hour.
DELETE FROM jobs WHERE expires_at IS NULL
    AND json_extract(CAST(spec AS TEXT), '$.kind') IN ('daily', 'restock');
UPDATE jobs SET task = NULL, state = 'failed', attempts = 0, expires_at = strftime('%s') + 3600,
    outcome = CAST('{"code":"service_upgraded"}' AS BLOB)
    WHERE expires_at IS NULL;
DELETE FROM tasks;

DELETE FROM lines;
ALTER TABLE lines RENAME COLUMN effort TO thoroughness;
