"""The diagram of what set off what, and its count of steps."""
