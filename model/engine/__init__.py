"""The stepper. `entry` holds what Python calls; docs/model.md describes the method."""
