"""The results table and its graph."""
