"""Examine and test named words, each on its own and from the index, in place of whatever a run made of them."""
