"""What a start with no terminal puts on the teacher's page: the switch for hosting a class, and Quit."""
