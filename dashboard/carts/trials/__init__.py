"""The cart trials that a person has kept."""
