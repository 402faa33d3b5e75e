"""What readers get: one history for each word, drawn as text, as a site and in Python."""
