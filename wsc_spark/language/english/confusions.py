"""Letters that look alike in print, and what it costs to read one for another."""

# Costs are negative log likelihoods. Each group's members are mistaken for one another.
_ALIKE = {
    4.0: "e c, e o, h b, h li, n u, i l, l 1, i 1, o 0, m rn, m in, n ii, u ii, i í ì î ï",
    5.0: "a n, a u, a o, a s, c o, e s, t l, t i, f t, f l, h n, h k, v y, r i, r t, y j, m ni, m iii, n ri, n li, "
    "n ti, u ti, u li, h ii, h ti, h lt, d cl, d il, d tl, w vv, w tv, b li, l j, i j, s 5 8, e é è ê, a á à â ä, "
    "o ó ò ô ö, u ú ù û ü, n ñ",
    6.5: "a e, a i, e i, n r, n o, o u, g s, g e, s b, s i, r v, r f, m n, p n",
}
LONG_S = ("f", "s")  # what OCR makes of it. It never stood at a word's end.
_ONE_WAY = {LONG_S: 3.5, ("ſ", "s"): 0.0, ("ﬁ", "fi"): 0.0, ("ﬂ", "fl"): 0.0, ("ﬀ", "ff"): 0.0}  # long s, ligatures
ANY_LETTER = 8.5  # one letter wrong, missing or added, with no likeness to explain it
SMUDGES = "»«\\^}{¡¿■•"  # no word has these; in one, they stand for some letter or for none
SMUDGE = 4.0


def confusions() -> list[tuple[str, str, float]]:
    """What is seen, what was meant, and the cost."""
    costs = {
        (seen, meant): cost
        for cost, groups in _ALIKE.items()
        for group in groups.split(", ")
        for seen in group.split()
        for meant in group.split()
        if seen != meant and meant.isascii() and meant.isalpha()
    }
    return [(seen, meant, cost) for (seen, meant), cost in (costs | _ONE_WAY).items()]
