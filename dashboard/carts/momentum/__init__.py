"""The graph of a class's real collisions, which the teacher and the pupils both show."""
