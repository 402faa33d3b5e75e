"""Senses from every use of a named word, by a pretrained model. Only `encoder` needs the `trace` extra."""
