"""Many runs at once: the what-if map, and the test of whether a machine would work on a real table."""
