"""The one setting for pixels or metres."""
