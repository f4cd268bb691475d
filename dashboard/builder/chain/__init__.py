"""The diagram of what set off what."""
