"""Setting one design or run against another."""
