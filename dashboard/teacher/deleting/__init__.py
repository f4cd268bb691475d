"""Asking before anything is deleted."""
