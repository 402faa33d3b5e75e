"""What changed, and when. No Spark is imported here."""
