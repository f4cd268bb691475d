"""The teacher's button that backs up the data folder."""
