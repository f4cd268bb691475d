"""Sentences and amounts that keep their facts, and so can be said in any reader's language and units."""
