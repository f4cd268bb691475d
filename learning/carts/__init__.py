"""The cart collision lesson: its words and numbers, the check of a real collision, and kept trials."""
