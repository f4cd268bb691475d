"""The form from which the lab report is made."""
