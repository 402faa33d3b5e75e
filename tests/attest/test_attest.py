import pytest

from wsc_spark.attest.occurrences import WordSearch
from wsc_spark.attest.stage import shares, uses
from wsc_spark.runtime.language import language

WORDS = ["program", "oxygen", "motor car", "goose", "plane", "peacebuilding"]


@pytest.mark.parametrize(
    ("text", "found"),
    [("Our PROGRAMMES", ["program"]), ("of oxygene", ["oxygen"]), ("oxy-\ngen", ["oxygen"]), ("geese", ["goose"]),
     ("two motor-cars", ["motor car"]), ("a motorcar", ["motor car"]), ("peace building", ["peacebuilding"]),
     ("a plan, a motor and a car", [])],
)  # fmt: skip
def test_a_word_is_found_in_any_spelling(lexicon, text, found):
    vocabulary = [{"form": word, "term": word} for word in WORDS]
    assert list(WordSearch(vocabulary, WORDS, lexicon, language().load("variants")).in_each([text])) == [found]


def test_a_long_document_has_one_vote(spark):
    lists = [("long", ["rock", "sand"], None)] * 3 + [
        ("long", ["jazz", "reggae", "rock", "sand"], None),
        ("hearst", ["rock", "zorb"], "genre"),
        ("odd", ["rock", "zorb"], None),
    ]
    evidence = spark.createDataFrame(
        [(name, start, 1900, terms, kind) for start, (name, terms, kind) in enumerate(lists)],
        "doc_key string, start int, year int, terms array<string>, hypernym string",
    )
    facets = spark.createDataFrame(
        [("rock", "stone", 0, ["sand"], [0.9]), ("rock", "music", 0, ["jazz", "reggae", "genre"], [0.6, 0.6, 0.5])],
        "word string, sense string, facet int, cues array<string>, weights array<double>",
    )
    found = {row.sense: (row.lists, row.documents, row.share) for row in shares(uses(evidence, facets)).collect()}
    assert found == {"stone": (3, 1, 0.25), "music": (2, 2, 0.416667), None: (1, 1, 0.333333)}
