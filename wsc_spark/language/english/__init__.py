"""English: WordNet, grammar, spellings and the dictionary. Only `wsc_spark.language` imports from here."""
