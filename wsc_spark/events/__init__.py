"""What changed, read off units and paths. No Spark is imported here."""
