"""Classes, pupils and what they hand in, kept in SQLite. Nothing here imports Panel."""
