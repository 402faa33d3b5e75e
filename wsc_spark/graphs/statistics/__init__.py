"""The text, graph and cluster statistics of each slice."""
