"""All that is kept in the data folder: every SQL statement, the migrations and the backup."""
