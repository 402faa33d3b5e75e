"""What a run needs from the machine: Java, jars, language data and a Spark session."""
