"""The lessons that a person can open, and their progress in each."""
