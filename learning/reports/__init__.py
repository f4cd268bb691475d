"""The lab report, and its drawings."""
