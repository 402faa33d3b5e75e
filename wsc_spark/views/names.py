"""Wording that the views share."""

from collections.abc import Sequence

EVENT_NAMES = {
    "new_word": "new word",
    "loss": "loss",
    "new_unrelated": "new unrelated sense",
    "new_related": "new related sense",
    "broadening": "broadening",
    "narrowing": "narrowing",
}


def listed(terms: Sequence[str], most: int | None) -> str:
    rest = len(terms) - len(terms[:most])
    return ", ".join(terms[:most]) + (f" (+{rest})" if rest else "")
