-- Format 1 stored its answers without their sentences, so 4.sql fails these jobs with the waiting ones.
UPDATE jobs SET expires_at = NULL WHERE state = 'done';

CREATE TABLE spent (
    payer TEXT PRIMARY KEY,
    points INTEGER NOT NULL,
    ends_at REAL NOT NULL
) WITHOUT ROWID;
