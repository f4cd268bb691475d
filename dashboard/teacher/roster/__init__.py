"""The teacher's list of pupils, with their passes."""
