"""Who is at a pupils' page: joining a class, coming back to one's work, and passing the device on."""
