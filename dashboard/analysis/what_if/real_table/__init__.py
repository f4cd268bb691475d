"""The real-table test."""
