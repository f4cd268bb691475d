"""The Settings dialog, and downloading tables for spreadsheets."""
