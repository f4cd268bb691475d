"""Handing in, as a pupil sees it, and the teacher's task."""
