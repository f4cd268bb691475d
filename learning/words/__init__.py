"""Sentences that the page, the report and the terminal share."""
