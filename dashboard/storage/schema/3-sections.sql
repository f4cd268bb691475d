-- Where the teacher has put a pupil's section of a class machine. The section itself is their latest hand-in.
CREATE TABLE sections (
    assignment_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    pupil_id INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    place INTEGER NOT NULL,  -- the lowest plays first
    is_left_out INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (assignment_id, pupil_id)
);
CREATE INDEX sections_by_pupil ON sections (pupil_id);
