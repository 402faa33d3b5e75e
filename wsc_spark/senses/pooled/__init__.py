"""Senses from the lists of all years at once, and the lists that attest each."""
