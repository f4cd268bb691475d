-- What a teacher has set. Hand-ins and predictions refer to these.
CREATE TABLE tasks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    is_current INTEGER NOT NULL DEFAULT 0,
    question TEXT NOT NULL DEFAULT '',
    choices TEXT NOT NULL DEFAULT '[]',  -- a JSON list
    unit TEXT,  -- NULL unless a number is asked for
    spread_shown INTEGER NOT NULL DEFAULT 0,
    result REAL,  -- NULL until it is shown; like a prediction's value
    experiment TEXT NOT NULL DEFAULT '',
    design TEXT  -- a build file
);
CREATE INDEX tasks_by_class ON tasks (class_id);
CREATE UNIQUE INDEX one_current_task ON tasks (class_id) WHERE is_current;
CREATE TABLE predictions (
    task_id INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
    pupil_id INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    value REAL NOT NULL,  -- the number, or the place of the choice, from 0
    PRIMARY KEY (task_id, pupil_id)
);
CREATE INDEX predictions_by_pupil ON predictions (pupil_id);

INSERT INTO tasks (class_id, is_current, question, experiment, design)
SELECT id, 1, question, experiment, design FROM classes WHERE question != '' OR design IS NOT NULL ORDER BY id;
ALTER TABLE classes DROP COLUMN question;
ALTER TABLE classes DROP COLUMN design;
ALTER TABLE classes DROP COLUMN experiment;
