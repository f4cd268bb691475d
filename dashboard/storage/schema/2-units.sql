ALTER TABLE classes ADD COLUMN units TEXT NOT NULL DEFAULT '';  -- 'pixels', 'metres', or empty if pupils choose
