"""The energy account of a run, as a chart and as CSV columns."""
