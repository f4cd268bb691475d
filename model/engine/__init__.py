"""The stepper. `entry` holds what Python calls; docs/developing/engine.md describes the method."""
