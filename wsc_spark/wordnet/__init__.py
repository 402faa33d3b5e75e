"""What extraction and tracking ask of WordNet."""
