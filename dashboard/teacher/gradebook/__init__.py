"""Pupils against tasks and lessons."""
