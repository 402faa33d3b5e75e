"""Lists to one co-occurrence graph for each slice."""
