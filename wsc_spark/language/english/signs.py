"""Small words that show a text to be English, or say something of the words around them."""

import re

COMMONEST_WORDS = ("the", "of", "and", "to")  # a tenth of any English text
# None of these is a word of Latin or French too, as *in* and *a* are.
TELLTALE_WORDS = ("the", "of", "and", "to", "was", "for", "that", "with", "by", "from", "on", "will", "were")
RUNNING_TEXT = re.compile(r"\b(?:the|and|or|of|to|with|that|for|is|are|was|were)\b")  # as against an index or a table
AFTER_A_SUSPENDED_HYPHEN = ("and", "or", "to", "nor")  # "pre- and post-war"
