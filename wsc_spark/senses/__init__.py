"""A word's senses: one model of them, and a folder for each source of them."""
