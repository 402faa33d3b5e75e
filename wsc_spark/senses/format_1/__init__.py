"""Senses as workspaces of format 1 hold them. They are read as they were written, until a run replaces them."""
