"""The design that is being built, its undo history and its run."""
