"""The stepper's memory. Angles are radians and clockwise on screen, masses are in balls, and a flag is an int."""
