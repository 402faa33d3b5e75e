"""Which of a word's uses are encoded."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from wsc_spark.language import RUNNING_TEXT
from wsc_spark.senses.uses.find import EARLIEST

Use = dict[str, Any]
_JUDGED = 40  # words, among which English has two of its commonest


def quota(uses_by_year: Sequence[int], most: int) -> int:
    """How many uses a year may give, for `most` in all. A thin year gives all it has.

    New years can only lower it, so an old year's sample keeps within what is already encoded.
    """
    left = most
    for done, count in enumerate(sorted(uses_by_year)):
        if count * (len(uses_by_year) - done) > left:
            return max(1, left // (len(uses_by_year) - done))
        left -= count
    return most


def sample(shortlist: Iterable[Use], each_year: int, documents: Mapping[int, int]) -> list[Use]:
    """In time order, each with its `vote` and its `weight`. `shortlist` is a word's, in its order.

    A document has one vote, which its uses share. The weight is the number of documents that a use stands for.
    """
    chosen: list[Use] = []
    passages, earliest = set[str](), EARLIEST
    for year, group in groupby(shortlist, itemgetter("year")):
        uses = list(group)
        first = sorted(uses, key=_time)[:earliest]
        earliest -= len(first)
        taken = sorted({_time(use): use for use in (*uses[:each_year], *first)}.values(), key=_time)
        stands_for = documents[year] / len({use["doc_key"] for use in taken})
        own = []
        for use in taken:
            passage = "|".join("".join(filter(str.isalpha, use[side].lower())) for side in ("before", "after"))
            if passage not in passages and not _is_foreign(quotation(use)):  # a reprint counts once
                passages.add(passage)
                own.append(use)
        shared = Counter(use["doc_key"] for use in own)
        chosen += [
            use | {"vote": 1 / shared[use["doc_key"]], "weight": stands_for / shared[use["doc_key"]]} for use in own
        ]
    return chosen


def quotation(use: Use) -> str:
    return f"{use['before']}{use['form']}{use['after']}"


def _time(use: Use) -> tuple[str, str, str, int]:
    return use["date"], use["doc_id"], use["doc_key"], use["start"]


def _is_foreign(text: str) -> bool:
    """Latin has *plane* and *cellæ* too, and an archive that gives up Latin would seem to lose a sense."""
    words = text.lower().split()
    return len(words) >= _JUDGED and len(RUNNING_TEXT.findall(" ".join(words))) < 2
