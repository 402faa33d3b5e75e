"""The stages in order, and the commands that run them on a workspace."""
