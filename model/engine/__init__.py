"""The stepper. `entry` holds what Python calls; docs/reference/model.md describes the method."""
