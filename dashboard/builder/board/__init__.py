"""The board: the one component that draws, plays and takes gestures in the browser."""
