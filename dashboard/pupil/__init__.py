"""What only a pupil's page has."""
