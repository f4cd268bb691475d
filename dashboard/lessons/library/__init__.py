"""The lessons that a person can choose from."""
