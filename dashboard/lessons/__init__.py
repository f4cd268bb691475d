"""Finding, doing and writing lessons."""
