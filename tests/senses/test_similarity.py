import random
from itertools import product

import pytest
from papers import TAPE

from wsc_spark.language.english.lin import Lin
from wsc_spark.language.english.resources import open_wordnet
from wsc_spark.senses.published.matches import Matches
from wsc_spark.senses.published.similarity import TermScores
from wsc_spark.settings import TrackSettings


@pytest.fixture
def similarity(taxonomy):
    def between(measure, a, b, word="word"):
        terms = {word, *a, *b}
        compare = TermScores(terms, TrackSettings(similarity=measure), taxonomy).similarity(word, terms)
        first, second = frozenset({word, *a}), frozenset({word, *b})
        assert compare([first], [second]) == compare([second], [first])
        return compare([first], [second]).item()

    return between


@pytest.mark.parametrize(
    ("a", "b", "match"),
    [("motor car", "motorcar", True), ("monitor", "color monitor", True), ("gun", "machinegun", True),
     ("rave", "gravel", False), ("ox", "oxygen", False)],
)  # fmt: skip
@pytest.mark.parametrize("measure", ["lin", "jaccard"])
def test_partial_matches(similarity, measure, a, b, match):
    assert (similarity(measure, [a], [b]) == 1) is match


def test_the_match_index_agrees_with_the_definition():
    chance = random.Random(4)
    words = ["".join(chance.choices("ab", k=chance.randint(2, 6))) for _ in range(60)]
    terms = sorted({" ".join(chance.sample(words, chance.randint(1, 2))) for _ in range(80)})

    def has_part_in(a, b):
        return any(len(part) >= 3 and (b.startswith(part) or b.endswith(part)) for part in a.split())

    matches = Matches(terms, 3)
    for index, a in enumerate(terms):
        assert {terms[n] for n in matches.of(index)} == {
            b for b in terms if a == b or has_part_in(a, b) or has_part_in(b, a)
        }


def test_lin_reference_value(taxonomy):
    assert Lin(taxonomy, ["hurricane", "zorb"]).row("cyclone") == pytest.approx([0.9813, 0], abs=5e-5)


def test_lin_agrees_with_nltk_on_counted_synsets(taxonomy):
    wordnet, counts = open_wordnet()

    def counted(noun):
        return [
            lemma.synset()
            for lemma in wordnet.lemmas(noun.replace(" ", "_"), "n")
            if counts["n"].get(lemma.synset().offset())
        ]

    nouns = [*random.Random(5).sample(sorted(taxonomy["synsets"]), 30), "tape", "record", "paris", "sparkplug"]
    lin = Lin(taxonomy, nouns)
    for a in nouns:
        wanted = [
            max((x.lin_similarity(y, counts) for x, y in product(counted(a), counted(b))), default=0) for b in nouns
        ]
        assert lin.row(a) == pytest.approx(wanted, abs=1e-6)


def test_equation_1_sums_over_the_smaller_representative(similarity):
    assert similarity("lin", ["cyclone", "zorb"], ["hurricane", "blivet", "quux"]) == pytest.approx(
        0.9813 / 2, abs=1e-4
    )
    assert similarity("lin", ["zorb"], ["zorb", "blivet", "quux"]) == 1


@pytest.mark.parametrize("measure", ["lin", "jaccard"])
def test_many_at_once_score_as_each_pair_does_by_the_definition(taxonomy, measure):
    chance, nouns = random.Random(6), ["iron", "tin", "copper", "jazz", "opera", "ship", "lorry", "zorb"]
    sets = [frozenset(chance.sample(nouns, chance.randint(0, 5))) for _ in range(20)]
    lin = {a: dict(zip(nouns, Lin(taxonomy, nouns).row(a).tolist(), strict=True)) | {a: 1} for a in nouns}

    def mean_best(a, b):
        return sum(max(lin[x][y] for y in b) for x in a) / len(a)

    def defined(a, b):
        if not (a and b):
            return 0
        if measure == "jaccard":
            return len(a & b) / len(a | b)
        return (mean_best(a, b) + mean_best(b, a)) / 2 if len(a) == len(b) else mean_best(*sorted((a, b), key=len))

    compare = TermScores([*nouns, "word"], TrackSettings(similarity=measure), taxonomy).similarity("word", nouns)
    scores = compare([terms | {"word"} for terms in sets[:12]], [terms | {"word"} for terms in sets[12:]])
    assert scores.tolist() == [pytest.approx([defined(a, b) for b in sets[12:]], abs=1e-6) for a in sets[:12]]


def test_jaccard_counts_a_term_once_and_leaves_the_word_out(similarity):
    assert similarity("jaccard", ["motorcar", "train"], ["motor car", "motor lorry", "ship"]) == 1 / 4
    assert similarity("jaccard", ["iron"], ["jazz"]) == similarity("jaccard", [], []) == 0


def test_lin_relates_even_the_sewing_tape_to_the_others(similarity):
    for other in ("u1", "u4", "u5"):
        assert similarity("lin", TAPE["u2"][1], TAPE[other][1], "tape") > 0.1
