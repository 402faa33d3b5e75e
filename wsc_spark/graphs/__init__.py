"""From lists to each slice's graph and its clusters."""
