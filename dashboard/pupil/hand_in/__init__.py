"""Handing in a notebook, and the teacher's replies."""
