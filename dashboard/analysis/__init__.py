"""What is made of runs: comparisons, results tables, energy, maps and the lab report."""
