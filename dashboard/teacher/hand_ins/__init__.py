"""The list of a class's hand-ins."""
