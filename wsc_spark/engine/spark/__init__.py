"""Java, the jars, the Spark session, and a stage's jobs on it."""
