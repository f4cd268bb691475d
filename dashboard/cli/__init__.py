"""The `chainlab` command."""
