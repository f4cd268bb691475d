"""A class's results tables on one graph."""
