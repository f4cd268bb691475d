"""A pupil's side of the live wall: being seen, asking for help, and eyes front."""
