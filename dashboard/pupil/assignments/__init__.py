"""What the teacher has set, as a pupil sees it: the list, the strip above the board, and what the class is shown."""
