"""The what-if map."""
