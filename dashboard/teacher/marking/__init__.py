"""One hand-in in full, with its mark and comment."""
