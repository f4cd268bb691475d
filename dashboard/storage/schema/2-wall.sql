-- How often each pupil has run a design, and the last of those runs. Two pupils who are merged have a row each.
CREATE TABLE tallies (
    begun_by INTEGER PRIMARY KEY,
    pupil_id INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    runs INTEGER NOT NULL,
    ran_at REAL NOT NULL,
    outcome TEXT NOT NULL,
    goal_time REAL,
    build TEXT NOT NULL
);
CREATE INDEX tallies_by_pupil ON tallies (pupil_id);
-- Who has asked for help.
CREATE TABLE hands (
    pupil_id INTEGER PRIMARY KEY REFERENCES pupils ON DELETE CASCADE,
    raised_at REAL NOT NULL
);
