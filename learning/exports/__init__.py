"""Numbers for spreadsheets and scripts."""
