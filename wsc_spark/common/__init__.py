"""Small tools that know nothing of senses, stages or Spark."""
