"""Finding a law: the table of results, its graph, and the fit."""
