-- A hand-in names its task, and the same work may be handed in again as a new version.
-- SQLite cannot drop a UNIQUE, so the table is made afresh. Receipt numbers go on from where they were.
CREATE TABLE versions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    pupil_id INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    task_id INTEGER REFERENCES tasks ON DELETE SET NULL,
    fingerprint TEXT NOT NULL,
    received_at TEXT NOT NULL,
    kind TEXT NOT NULL,
    source TEXT NOT NULL,
    experiment TEXT NOT NULL,
    label TEXT NOT NULL,
    prediction TEXT NOT NULL,
    conclusion TEXT NOT NULL,
    outcome TEXT NOT NULL,
    result TEXT NOT NULL,
    goal_time REAL,
    numbers INTEGER NOT NULL,  -- how many samples the record unpacks to
    against TEXT NOT NULL,
    changes TEXT NOT NULL,  -- a JSON list of sentences
    size INTEGER NOT NULL,
    setup TEXT NOT NULL,  -- a build file, or the carts' inputs as JSON
    picture TEXT NOT NULL,  -- JSON
    record TEXT NOT NULL  -- a file of one trace or one cart trial; last, so that a listing never reads it
);
INSERT INTO sqlite_sequence (name, seq) SELECT 'versions', seq FROM sqlite_sequence WHERE name = 'hand_ins';
INSERT INTO versions
SELECT id, pupil_id, NULL, fingerprint, received_at, kind, source, experiment, label, prediction, conclusion, outcome,
    result, goal_time, numbers, against, changes, size, setup, picture, record
FROM hand_ins;
DROP TABLE hand_ins;
ALTER TABLE versions RENAME TO hand_ins;
CREATE INDEX hand_ins_by_pupil ON hand_ins (pupil_id);
CREATE INDEX hand_ins_by_task ON hand_ins (task_id);
