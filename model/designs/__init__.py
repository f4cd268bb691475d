"""A whole machine before its run: its rules, its edits and its file."""
