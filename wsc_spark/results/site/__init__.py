"""The explorer: a static site, and the data that its pages load. It reads the workspace, and starts no JVM."""
