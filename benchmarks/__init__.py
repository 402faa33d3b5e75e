"""Speed and memory, as ratios to peers that run on the same text and cores. docs/performance.md has the figures."""
