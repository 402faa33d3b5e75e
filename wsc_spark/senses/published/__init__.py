"""Senses as the 2017 paper finds them: clusters merged into units, and units into paths."""
