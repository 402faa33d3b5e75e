import pytest

from wsc_spark.common.tokens import Chunks
from wsc_spark.corpus.measure.mentions import Mentions, occurrences
from wsc_spark.language.english.resources import language

WORDS = ["program", "oxygen", "motor car", "goose", "plane", "peacebuilding", "ash", "today", "overfish", "bookkeeper"]


@pytest.fixture(scope="module")
def found_in(lexicon):
    mentions = Mentions(lexicon, language().load("variants"))

    def found_in(*texts):
        rows = occurrences(mentions.in_texts(Chunks(texts), 1900), mentions.keys(WORDS))
        return {row["word"]: row["documents"] for row in rows.to_pylist()}

    return found_in


@pytest.mark.parametrize(
    ("text", "word"),
    [("Our PROGRAMMES", "program"), ("of oxygene", "oxygen"), ("oxy-\ngen", "oxygen"), ("geese", "goose"),
     ("two motor-cars", "motor car"), ("a motorcar", "motor car"), ("peace building", "peacebuilding"),
     ("to day", "today"), ("they over-fish", "overfish"), ("book keepers", "bookkeeper"),
     ("a plan, a motor and a car", None), ("as he said", None), ("a motor. Cars", None), ("1914", None)],
)  # fmt: skip
def test_a_word_is_found_in_any_spelling(found_in, text, word):
    assert found_in(text) == ({word: 1} if word else {})


def test_a_document_counts_once_however_many_spellings_it_has(found_in):
    assert found_in("oxygen or oxygene or oxy gen", "oxygene", "oxygen and oxygen", "oxy", "gen") == {"oxygen": 3}
