"""Downloading the run that is on the board."""
