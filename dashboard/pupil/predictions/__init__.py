"""The spread of a class's predictions, which pupils and the projector both show."""
