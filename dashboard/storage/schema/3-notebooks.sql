-- Where a table has `facts`, that is JSON for those of a row's words that chainlab made. See phrases.py.

-- A fixed copy of a lesson, set for a class.
CREATE TABLE assignments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    title TEXT NOT NULL,  -- different from every other in its class
    library TEXT,  -- the name of the shipped lesson that it was made from
    question_number INTEGER,  -- NULL unless it was typed on the spot
    turn INTEGER NOT NULL,  -- the highest was set last
    steps INTEGER NOT NULL,
    hold INTEGER NOT NULL,  -- the place of the last step that may be opened, from 0
    what_if INTEGER NOT NULL DEFAULT 0,  -- whether it is allowed before a prediction
    is_open INTEGER NOT NULL DEFAULT 1,
    for_all INTEGER NOT NULL DEFAULT 1,
    due TEXT,  -- a day, such as 2027-01-31
    spread_shown INTEGER NOT NULL DEFAULT 0,
    result REAL,  -- NULL until it is shown: the number, or the place of the choice
    revision INTEGER NOT NULL DEFAULT 0,  -- counts corrections of a question's words
    facts TEXT NOT NULL DEFAULT '',
    file TEXT NOT NULL
);
CREATE INDEX assignments_by_class ON assignments (class_id);
CREATE TABLE assigned_pupils (
    assignment_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    pupil_id INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    PRIMARY KEY (assignment_id, pupil_id)
);
CREATE INDEX assigned_pupils_by_pupil ON assigned_pupils (pupil_id);

-- One person's work on one lesson, on one machine of their own, or in the cart lab.
CREATE TABLE notebooks (
    id TEXT PRIMARY KEY,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    assignment_id INTEGER REFERENCES assignments ON DELETE CASCADE,
    library TEXT,  -- the shipped lesson that it was begun as
    written_id TEXT,  -- the lesson that its writer is trying
    is_cart_lab INTEGER NOT NULL DEFAULT 0,
    seed TEXT NOT NULL DEFAULT (lower(hex(randomblob(16)))),  -- gives its own hidden values, so no page is sent it
    opened_at REAL NOT NULL DEFAULT 0,
    changed_at REAL,  -- NULL until something is done in it
    removed_at REAL,
    ticked TEXT NOT NULL DEFAULT '{}',  -- JSON: by fingerprint, what was ticked or unticked for handing in
    question TEXT NOT NULL DEFAULT '',  -- of its report
    conclusion TEXT NOT NULL DEFAULT '',
    FOREIGN KEY (person_id, written_id) REFERENCES items (person_id, id) ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE INDEX notebooks_by_person ON notebooks (person_id, written_id);
CREATE INDEX notebooks_by_assignment ON notebooks (assignment_id);
CREATE TABLE boards (
    notebook_id TEXT NOT NULL REFERENCES notebooks ON DELETE CASCADE,
    step INTEGER NOT NULL,
    used_at REAL NOT NULL,
    build TEXT NOT NULL,  -- as it is now, so that a damaged history costs only Undo
    history TEXT NOT NULL,  -- a JSON list of ids in undo_steps
    position INTEGER NOT NULL,
    prediction TEXT NOT NULL,
    attempts TEXT NOT NULL,  -- JSON: its last runs
    on_board TEXT,  -- the id of the one that is showing
    PRIMARY KEY (notebook_id, step)
);
CREATE TABLE undo_steps (
    notebook_id TEXT NOT NULL REFERENCES notebooks ON DELETE CASCADE,
    id TEXT NOT NULL,
    build TEXT NOT NULL,
    PRIMARY KEY (notebook_id, id)
);
CREATE TABLE progress (
    notebook_id TEXT NOT NULL REFERENCES notebooks ON DELETE CASCADE,
    step INTEGER NOT NULL,
    record TEXT NOT NULL,  -- JSON: its answers and tries
    PRIMARY KEY (notebook_id, step)
);
-- The board that each of a person's latest pages showed.
CREATE TABLE pages (
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    page TEXT NOT NULL,
    notebook_id TEXT NOT NULL REFERENCES notebooks ON DELETE CASCADE,
    step INTEGER NOT NULL,
    used_at REAL NOT NULL,
    PRIMARY KEY (person_id, page)
);
CREATE INDEX pages_by_notebook ON pages (notebook_id);
-- The notebook in which a save, a kept run, a table or a trial was made. One that was imported is in none.
CREATE TABLE notebook_items (
    person_id INTEGER NOT NULL,
    item_id TEXT NOT NULL,
    notebook_id TEXT NOT NULL REFERENCES notebooks ON DELETE CASCADE,
    step INTEGER NOT NULL,
    PRIMARY KEY (person_id, item_id),
    FOREIGN KEY (person_id, item_id) REFERENCES items (person_id, id) ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE INDEX notebook_items_by_notebook ON notebook_items (notebook_id);

ALTER TABLE hand_ins RENAME TO released_hand_ins;
ALTER TABLE marks RENAME TO released_marks;
DROP INDEX hand_ins_by_pupil;
-- A fixed copy of a notebook. Its id is the number on its receipt.
CREATE TABLE hand_ins (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    pupil_id INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    assignment_id INTEGER REFERENCES assignments ON DELETE CASCADE,
    notebook_id TEXT REFERENCES notebooks ON DELETE SET NULL,
    fingerprint TEXT NOT NULL,
    version INTEGER NOT NULL,
    received_at TEXT NOT NULL,
    source TEXT NOT NULL,  -- 'page' or 'file'
    library TEXT NOT NULL,
    title TEXT NOT NULL,
    units TEXT NOT NULL,
    size INTEGER NOT NULL,
    conclusion TEXT NOT NULL,
    facts TEXT NOT NULL DEFAULT ''
);
CREATE INDEX hand_ins_by_pupil ON hand_ins (pupil_id);
CREATE INDEX hand_ins_by_assignment ON hand_ins (assignment_id);
CREATE INDEX hand_ins_by_notebook ON hand_ins (notebook_id);
INSERT INTO sqlite_sequence (name, seq) SELECT 'hand_ins', seq FROM sqlite_sequence WHERE name = 'released_hand_ins';
CREATE TABLE hand_in_steps (
    hand_in_id INTEGER NOT NULL REFERENCES hand_ins ON DELETE CASCADE,
    step INTEGER NOT NULL,
    title TEXT NOT NULL,
    status TEXT NOT NULL,
    met INTEGER,
    prediction TEXT NOT NULL,
    own_values TEXT NOT NULL DEFAULT '',  -- the hidden values that this pupil was given
    facts TEXT NOT NULL DEFAULT '',
    build TEXT NOT NULL,
    PRIMARY KEY (hand_in_id, step)
);
CREATE TABLE hand_in_answers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    hand_in_id INTEGER NOT NULL REFERENCES hand_ins ON DELETE CASCADE,
    step INTEGER NOT NULL,
    ask TEXT NOT NULL,
    asked TEXT NOT NULL,
    unit TEXT NOT NULL,
    answer TEXT NOT NULL,
    tries INTEGER,
    is_right INTEGER,
    shown TEXT NOT NULL DEFAULT '',
    own_value REAL,  -- what the pupil's own data gave at the last try
    true_value REAL,
    compared TEXT NOT NULL DEFAULT '',  -- those two in words
    facts TEXT NOT NULL DEFAULT ''
);
CREATE INDEX hand_in_answers_by_hand_in ON hand_in_answers (hand_in_id);
-- Its runs, cart trials and results tables.
CREATE TABLE hand_in_items (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    hand_in_id INTEGER NOT NULL REFERENCES hand_ins ON DELETE CASCADE,
    step INTEGER,
    fingerprint TEXT NOT NULL,
    kind TEXT NOT NULL,
    experiment TEXT NOT NULL,
    label TEXT NOT NULL,
    prediction TEXT NOT NULL,
    outcome TEXT NOT NULL,
    result TEXT NOT NULL,
    goal_time REAL,
    numbers INTEGER NOT NULL,  -- how many samples the record unpacks to
    against TEXT NOT NULL,
    changes TEXT NOT NULL,  -- a JSON list of sentences
    facts TEXT NOT NULL DEFAULT '',
    setup TEXT NOT NULL,  -- a build file, or the carts' inputs as JSON
    picture TEXT NOT NULL,  -- JSON
    record TEXT NOT NULL  -- a file of one trace, trial or table; last, so that a listing never reads it
);
CREATE INDEX hand_in_items_by_hand_in ON hand_in_items (hand_in_id);
-- The teacher's mark and comment on the whole of a hand-in, and on each of its answers.
CREATE TABLE marks (
    hand_in_id INTEGER PRIMARY KEY REFERENCES hand_ins ON DELETE CASCADE,
    comment TEXT NOT NULL DEFAULT '',
    mark TEXT NOT NULL DEFAULT '',
    revision INTEGER NOT NULL DEFAULT 0,  -- counts every change, so that a listing reads only those
    read_revision INTEGER NOT NULL DEFAULT 0  -- the last that its pupil has seen
);
CREATE TABLE answer_marks (
    answer_id INTEGER PRIMARY KEY REFERENCES hand_in_answers ON DELETE CASCADE,
    comment TEXT NOT NULL DEFAULT '',
    mark TEXT NOT NULL DEFAULT ''
);
