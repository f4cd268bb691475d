-- Whether its pupils' pages may make any sound.
ALTER TABLE classes ADD COLUMN sound INTEGER NOT NULL DEFAULT 0;
