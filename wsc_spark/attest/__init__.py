"""Give each dated list to a sense, and count."""
