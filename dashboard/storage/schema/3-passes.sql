-- A pass is stored in its words, so that no change to a language's list of them can alter one.
ALTER TABLE people ADD COLUMN personal_pass TEXT NOT NULL DEFAULT '';
UPDATE people SET personal_pass = spelled_pass(CAST(pass_number AS INTEGER));
ALTER TABLE people DROP COLUMN pass_number;
