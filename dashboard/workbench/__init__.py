"""The chain-reaction tab: the design, its runs, and the viewer that shows and edits them."""
