"""The page, its server and the command line."""
