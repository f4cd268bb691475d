"""What is kept in the data folder, and whose it is. Nothing here knows of pages."""
