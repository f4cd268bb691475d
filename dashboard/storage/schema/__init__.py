"""The class database's steps, as SQL files and as Python modules."""
