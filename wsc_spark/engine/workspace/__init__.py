"""A run's output: Parquet files, and numbered manifests that say which of them make up a version."""
