-- A pass is a number, which storage/passes.py spells. It is not hashed, since the teacher looks it up.
ALTER TABLE people ADD COLUMN pass_number INTEGER NOT NULL DEFAULT 0;
ALTER TABLE people ADD COLUMN knows_pass INTEGER NOT NULL DEFAULT 0;
INSERT INTO people (pupil_id, pass_number) SELECT id, random() & 0xFFFFFFFFFFFF FROM pupils;
-- Who has worked at which device. Only hashes of keys are stored, so a copy of the database holds no key.
CREATE TABLE devices (
    key_hash TEXT NOT NULL,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    trust TEXT NOT NULL,  -- 'shared' asks for the pass; 'own' does not; 'released' is from before passes
    used_at REAL NOT NULL,
    PRIMARY KEY (key_hash, person_id)
);
CREATE INDEX devices_by_person ON devices (person_id);
INSERT INTO devices
SELECT key_hash, people.id, 'released', 0 FROM pupils JOIN people ON pupil_id = pupils.id WHERE key_hash NOT NULL;
UPDATE pupils SET key_hash = NULL;  -- SQLite cannot drop a UNIQUE column
-- Who is at which browser tab just now.
CREATE TABLE sittings (
    key_hash TEXT PRIMARY KEY,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    device_hash TEXT NOT NULL,
    used_at REAL NOT NULL
);
