"""Where things stand in a lesson's step."""
