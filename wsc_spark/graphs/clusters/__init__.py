"""Curvature clustering (Dorow et al. 2005), on one graph that holds all slices."""
