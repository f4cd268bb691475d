"""A finished run, and what is read from it."""
