"""The frame of the page, and the link between its features in the browser and in Python."""
