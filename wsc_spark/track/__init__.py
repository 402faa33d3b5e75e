"""Follow each word's clusters through time: units, then paths. No Spark is imported here."""
