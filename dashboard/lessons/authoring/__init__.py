"""Writing and printing lessons."""
