"""Runs the stages against a workspace, each only where its result is out of date."""
