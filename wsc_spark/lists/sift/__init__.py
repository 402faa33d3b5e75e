"""Lists to evidence: without names, reprints and differences of spelling."""
