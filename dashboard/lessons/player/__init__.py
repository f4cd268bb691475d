"""The card beside the board: the question, the prediction, and what has happened so far."""
