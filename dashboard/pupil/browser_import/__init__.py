"""Importing the work that earlier releases kept in the browser."""
