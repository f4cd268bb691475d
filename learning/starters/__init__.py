"""What goes with each starter: its experiment, its challenge and its suggested map."""
