"""How English writes a list of nouns, and the tagging that it takes to find one."""
