"""Each word's neighbourhood, pooled over all years."""
