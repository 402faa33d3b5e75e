"""What a misread word may have been: lexicon words that differ by letters which look alike in print."""

from functools import lru_cache

from wsc_spark.ocr.dictionary import dictionary

# Costs are negative log likelihoods. Each group's members are mistaken for one another.
_ALIKE = {
    4.0: ("e c", "e o", "h b", "h li", "n u", "i l", "l 1", "i 1", "o 0", "m rn", "m in", "n ii", "u ii", "i í ì î ï"),
    5.0: (
        *(
            "a n",
            "a u",
            "a o",
            "a s",
            "c o",
            "e s",
            "t l",
            "t i",
            "f t",
            "f l",
            "h n",
            "h k",
            "v y",
            "r i",
            "r t",
            "y j",
        ),
        *("m ni", "m iii", "n ri", "n li", "n ti", "u ti", "u li", "h ii", "h ti", "h lt", "d cl", "d il", "d tl"),
        *("w vv", "w tv", "b li", "l j", "i j", "s 5 8", "e é è ê", "a á à â ä", "o ó ò ô ö", "u ú ù û ü", "n ñ"),
    ),
    6.5: ("a e", "a i", "e i", "n r", "n o", "o u", "g s", "g e", "s b", "s i", "r v", "r f", "m n", "p n"),
}
_ONE_WAY = {("f", "s"): 3.5, ("ſ", "s"): 0.0, ("ﬁ", "fi"): 0.0, ("ﬂ", "fl"): 0.0, ("ﬀ", "ff"): 0.0}  # long s, ligatures
_ANY_LETTER = 8.5  # one letter wrong, missing or added, with no likeness to explain it
SMUDGES = "»«\\^}{¡¿■•"  # no word has these; in one, they stand for some letter or for none
_SMUDGE = 4.0
_BUDGET, _WIDE_BUDGET = 10.0, 14.0


def _readings() -> dict[str, list[tuple[str, float]]]:
    pairs = {
        (seen, meant): cost
        for cost, groups in _ALIKE.items()
        for group in groups
        for seen in group.split()
        for meant in group.split()
        if seen != meant and meant.isascii() and meant.isalpha()
    }
    readings: dict[str, list[tuple[str, float]]] = {}
    for (seen, meant), cost in (pairs | _ONE_WAY).items():
        readings.setdefault(seen, []).append((meant, cost))
    return readings


_READINGS = _readings()


@lru_cache(500_000)
def candidates(seen: str, any_letter: bool) -> tuple[tuple[str, float], ...]:
    """Lexicon words and their costs, found by walking the lexicon's beginnings."""
    following, frequency = dictionary().continuations, dictionary().frequency
    budget = min(_WIDE_BUDGET if any_letter else _BUDGET, 4.0 + 1.6 * len(seen))  # a short word is too near to too many
    confusions = [_confusions(seen[at:]) for at in range(len(seen) + 1)]
    found: dict[str, float] = {}
    stack = [(0, "", 0.0)]
    while stack:
        at, word, cost = stack.pop()
        letters, letter, left = following[word], seen[at : at + 1], budget - cost
        if not letter and word in frequency and cost < found.get(word, budget + 1):
            found[word] = cost
        if letter and letter in letters:
            stack.append((at + 1, word + letter, cost))
        for extra, width, meant in confusions[at]:
            if extra > left:
                break
            if meant[0] in letters and word + meant in following:
                stack.append((at + width, word + meant, cost + extra))
        if any_letter and (extra := _SMUDGE if letter and letter in SMUDGES else _ANY_LETTER) <= left:
            # The letter after it must be right, or the search would branch without end.
            for step, others in ((0, letters), (1, [*letters, ""] if letter else ())):
                after = seen[at + step : at + step + 1]
                stack += [
                    (at + step, word + other, cost + extra) for other in others if word + other + after in following
                ]
    found.pop(seen, None)
    return tuple(found.items())


def _confusions(rest: str) -> list[tuple[float, int, str]]:
    """The readings of the first letters of `rest`, cheapest first. Printers never ended a word with a long s."""
    found = [
        (cost, width, meant)
        for width in range(1, min(3, len(rest)) + 1)
        for meant, cost in _READINGS.get(rest[:width], ())
        if (rest, meant) != ("f", "s")
    ]
    return sorted(found)
