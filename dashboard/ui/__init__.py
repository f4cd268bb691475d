"""The frame of the page, and what every view is made with."""
