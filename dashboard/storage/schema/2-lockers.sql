-- Whoever has work. Row 1 is this computer's owner; a guest is a visitor who has not joined a class.
CREATE TABLE people (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    pupil_id INTEGER UNIQUE REFERENCES pupils ON DELETE CASCADE,
    guest_hash TEXT UNIQUE,
    seen_at REAL NOT NULL DEFAULT 0,
    signing_key BLOB NOT NULL DEFAULT (randomblob(32))  -- for what their pages are given to hold
);
INSERT INTO people (id) VALUES (1);
CREATE TABLE items (
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    id TEXT NOT NULL,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    made_at REAL NOT NULL,
    removed_at REAL,
    about TEXT NOT NULL,  -- JSON for listing it
    size INTEGER NOT NULL,
    content TEXT NOT NULL,  -- a file of its kind; last, so that a listing never reads it
    PRIMARY KEY (person_id, id)
);
-- What is typed or chosen, and not yet part of an item.
CREATE TABLE notes (
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    name TEXT NOT NULL,
    value TEXT NOT NULL,  -- JSON
    PRIMARY KEY (person_id, name)
);
-- Undo histories. Each open page has a bench, and benches may share steps.
CREATE TABLE steps (
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    id TEXT NOT NULL,
    lineage TEXT NOT NULL,
    starter TEXT,
    build TEXT NOT NULL,
    PRIMARY KEY (person_id, id)
);
CREATE TABLE benches (
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    page TEXT NOT NULL,
    used_at REAL NOT NULL,
    steps TEXT NOT NULL,  -- a JSON list of their ids
    position INTEGER NOT NULL,
    about TEXT NOT NULL,  -- JSON
    PRIMARY KEY (person_id, page)
);
