"""Kept runs, their comparison, and their files."""
