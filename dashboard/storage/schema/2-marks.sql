-- The teacher's answer to a hand-in. It is typed a letter at a time, so it lies apart from the large record.
CREATE TABLE marks (
    hand_in_id INTEGER PRIMARY KEY REFERENCES hand_ins ON DELETE CASCADE,
    comment TEXT NOT NULL DEFAULT '',
    mark TEXT NOT NULL DEFAULT '',
    revision INTEGER NOT NULL DEFAULT 0  -- counts every change to the hand-in, so that a listing reads only those
);
