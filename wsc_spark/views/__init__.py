"""What the commands print. Everything here reads the workspace with pyarrow, and starts no JVM."""
