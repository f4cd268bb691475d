"""Setting lessons for a class, and following its progress."""
