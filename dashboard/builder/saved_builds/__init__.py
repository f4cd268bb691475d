"""Keeping work: starters, drafts, named saves, files, links, and what was recently removed."""
