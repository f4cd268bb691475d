"""Building by hand: tools, gestures and keys, for both views of the board."""
