"""The cart collision tab: a short lesson around a five-slider lab."""
