"""Experiments, guidance, comparison and evidence: pure functions of designs and runs."""
