"""Many runs of one design: sweeps, and the real-table test."""
