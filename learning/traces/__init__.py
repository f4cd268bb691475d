"""A recorded run with what a pupil said about it, and its file."""
