"""Building by hand: tools, gestures, keys and the part editor, for both views."""
