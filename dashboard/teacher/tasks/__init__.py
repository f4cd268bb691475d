"""The teacher's task for the class, and the class's predictions."""
