-- What the school's own system calls a pupil, from a column of the class list. It is text, so 0042 keeps its zeros.
ALTER TABLE people ADD COLUMN school_id TEXT;
ALTER TABLE classes ADD COLUMN school_id_heading TEXT NOT NULL DEFAULT '';
