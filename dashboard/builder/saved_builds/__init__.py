"""Keeping work: drafts, named saves, files, links, and what was recently removed."""
