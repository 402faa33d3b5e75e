"""A document's date, as ISO text that is as exact as its source. A year is never guessed."""
