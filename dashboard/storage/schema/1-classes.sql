-- AUTOINCREMENT, so that a deleted row's number never comes to mean someone else.
CREATE TABLE classes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    code TEXT NOT NULL UNIQUE,
    turn INTEGER NOT NULL,  -- the class with the highest is being taught
    question TEXT NOT NULL DEFAULT '',
    design TEXT,  -- a build file
    experiment TEXT NOT NULL DEFAULT '',
    what_if INTEGER NOT NULL DEFAULT 1
);
CREATE TABLE pupils (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    name TEXT NOT NULL,
    key_hash TEXT UNIQUE  -- NULL for a pupil who only sent files
);
CREATE INDEX pupils_by_class ON pupils (class_id);
CREATE TABLE hand_ins (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    pupil_id INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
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
    setup TEXT NOT NULL,  -- a build file, or the carts' inputs as JSON
    picture TEXT NOT NULL,  -- JSON for the wall
    size INTEGER NOT NULL,
    record TEXT NOT NULL,  -- a file of one trace or one cart trial; last, so that a listing never reads it
    UNIQUE (pupil_id, fingerprint)
);
