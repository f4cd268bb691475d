"""Pupils against assignments."""
