"""The bundle's `bin/submit`: spark-submit, with the bundle's jars and Python, and with the job's own outcome."""
