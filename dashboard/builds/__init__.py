"""Keeping work: starters, saves in the browser, files and links."""
