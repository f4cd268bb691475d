"""Finding, writing and printing lessons."""
