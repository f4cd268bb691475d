"""A class's rules: names and codes, limits, and what a hand-in holds."""
