"""Charts as SVG, for the report and for a hand-in's picture."""
