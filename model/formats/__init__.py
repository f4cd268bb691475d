"""What every stored format shares: its name, its schema and its migrations."""
