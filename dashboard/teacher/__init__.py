"""The teacher's "Class" tab. It is part of the teacher's app only."""
