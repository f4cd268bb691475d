"""Kept runs, their comparison, and the ways to take them out of the page."""
