"""Building and running a chain reaction."""
