"""Documents to lists of terms: cut windows, tag them, read the lists off the tags."""
