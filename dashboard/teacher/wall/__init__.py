"""The live wall: every pupil's board, on the teacher's page."""
