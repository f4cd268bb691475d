"""How much a class may hold. Each limit is far above real use; docs/reference/hosting.md lists them."""

MOST_CLASSES = 200
MOST_PUPILS = 300
"""In one class."""
MOST_HAND_INS = 300
"""From one pupil."""
MOST_MEGABYTES = 100
"""Of one pupil's hand-ins."""
LONGEST_NAME = 40
"""Characters in the name of a pupil or a class."""
MOST_ASSIGNMENTS = 700
"""In one class."""
