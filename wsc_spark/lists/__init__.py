"""From documents to the lists of nouns in them."""
