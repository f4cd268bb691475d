"""Lessons as data: their file, their rules, a pupil's progress, and the search for answers."""
