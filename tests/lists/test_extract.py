import random

import pytest
from nltk.tag.perceptron import PerceptronTagger
from pyspark.sql.pandas.types import from_arrow_schema

from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.language.english.lists.tags import Tagging
from wsc_spark.language.english.lists.weights import MARK_TAGS, rename_features
from wsc_spark.language.english.lists.windows import GAP, OPENING, windows
from wsc_spark.language.english.resources import language, nltk_tagger
from wsc_spark.language.tagger import Tagger
from wsc_spark.lists.extract.excerpts import EXCERPTS, excerpts, lists
from wsc_spark.settings import ExtractSettings

CASES = {
    "We saw cities such as Paris, New York and Berlin last year.": [["paris", "new york", "berlin"]],
    "They sold motor cars, bicycles, and lorries.": [["motor car", "bicycle", "lorry"]],
    "They keep zorbs, geese or mice.": [["zorbs", "goose", "mouse"]],
    "It holds nitric acid, pure water and the salts.": [["nitric acid", "water", "salt"]],
    "Envoys of the United States and Canada met.": [["united states", "canada"]],
    "They had bread and butter. Cheese, wine or beer came later.": [["bread", "butter"], ["cheese", "wine", "beer"]],
    "We sold iron and tin\n\nCopper and zinc fell.": [["iron", "tin"], ["copper", "zinc"]],
    "He toured Canada and the U.S. Horses and mules were dear.": [["canada", "u.s."], ["horse", "mule"]],
    'He wrote of "liberty", "equality" and\n"fraternity".': [["liberty", "equality", "fraternity"]],
    "They drank beer, mead (a honey wine) and cider.": [["beer", "mead", "cider"]],
    "It is made of iron and of copper.": [["iron", "copper"]],
    "We need the cars, lorries, buses.": [["car", "lorry", "bus"]],
    "They suffered drought, famine, the spread of disease, and war.": [["drought", "famine", "spread", "war"]],
    "🙂 The 𝔅 king had horses and dogs.": [["horse", "dog"]],
    "They saw dogs and dogs.": [],
    "The quarry yields rock, gravel and sand.": [["rock", "gravel", "sand"]],
    # Modifiers
    "He led the council and an emergency special session.": [["council", "special session"]],
    "The oil and gas prices rose.": [["oil", "gas"]],
    "They want education and health care.": [["education", "health care"]],
    "We have political, economic and social problems.": [],
    # Appositions and clauses
    "He went to Paris, the capital, by train.": [],
    "In Paris, cats and dogs roam.": [["cat", "dog"]],
    "After wind and rain, the sun came out.": [["wind", "rain"]],
    "I have a dog and my mother is glad.": [],
    "Take a lamp and light it.": [],
    "He had a cup of tea and a biscuit.": [],
    "It shows respect for the purposes and principles of the Charter.": [["purpose", "principle"]],
    ", and or , &": [],
}


HEARST = {
    "They mine base metals such as iron and tin.": "base metal",
    "They mine many metals, such as the iron and tin of Wales.": "metal",
    "They mine such metals as iron and tin.": "metal",
    "They keep animals, including goats and sheep.": "animal",
    "It holds sulphur, carbon and other elements.": "element",
    "They served the kings as soldiers and sailors.": None,
}


@pytest.fixture(scope="module")
def extract(spark, lexicon):
    resource = language().load("tagger")
    tagger = Tagger(spark, resource)
    tagging = spark.sparkContext.broadcast(Tagging(resource["book"], resource["tagdict"], lexicon))

    def extract(texts, partitions=2):
        rows = [(0, str(number), 1900, "key", text) for number, text in enumerate(texts)]
        documents = spark.createDataFrame(
            rows, "section long, id string, year int, key string, text string"
        ).repartition(partitions)
        cut_out = documents.mapInArrow(
            lambda batches: (excerpts(batch, tagging.value, ExtractSettings()) for batch in batches),
            from_arrow_schema(EXCERPTS),
        )
        found = {text: [] for text in texts}
        tagged = tagger.tag(cut_out).mapInArrow(
            lambda batches: (
                lists(batch, tagging.value, ExtractSettings()).drop_columns("section") for batch in batches
            ),
            from_arrow_schema(SCHEMAS["lists"]),
        )
        for row in tagged.collect():
            found[texts[int(row.doc_id)]].append(row)
        return found

    return extract


@pytest.fixture(scope="module")
def extracted(extract):
    chance = random.Random(1)
    pieces = [
        "cats",
        "iron",
        "New York",
        "and",
        "or",
        ",",
        ".",
        "the",
        "of",
        "'s",
        "(",
        ")",
        "\n\n",
        "é",
        "😀",
        "-",
        "U.S.",
    ]
    noise = [" ".join(chance.choices(pieces, k=80)) for _ in range(100)]
    return extract([*CASES, *HEARST, *noise])


def test_a_documents_lists_do_not_depend_on_its_neighbours_in_a_batch(extract, extracted):
    for text, rows in extract(list(extracted)[::-1], partitions=5).items():
        assert [row[1:] for row in rows] == [row[1:] for row in extracted[text]]


def test_texts_with_nothing_to_tag(extract):
    assert extract(["Nothing here.", "(", "\x01"], partitions=3) == {"Nothing here.": [], "(": [], "\x01": []}


def test_a_long_document_is_cut_without_losing_a_list(extract):
    text = "🙂 They sold motor cars, bicycles, and lorries.\n" * 2000
    (rows,) = extract([text]).values()
    assert [text[row.start : row.end] for row in rows] == ["motor cars, bicycles, and lorries"] * 2000
    assert len({row.start for row in rows}) == 2000 and len({row.passage for row in rows[3:-3]}) == 1


@pytest.mark.parametrize("text", CASES)
def test_lists(extracted, text):
    assert [row.terms for row in extracted[text]] == CASES[text]


def test_a_list_can_be_quoted_by_code_points(extracted):
    quotes = {text[row.start : row.end] for text in CASES for row in extracted[text]}
    assert {"Paris, New York and Berlin", "horses and dogs", "beer, mead (a honey wine) and cider"} <= quotes


@pytest.mark.parametrize("text", HEARST)
def test_hearst_patterns(extracted, text):
    assert [row.hypernym for row in extracted[text]] == [HEARST[text]]


def test_capitals_are_kept_but_not_a_sentences_first(extracted):
    assert [row.capitalised for row in extracted["Envoys of the United States and Canada met."]] == [[True, True]]
    assert extracted["They had bread and butter. Cheese, wine or beer came later."][1].capitalised == [
        None,
        False,
        False,
    ]


def test_a_quotation_is_the_text_around_its_list(extracted):
    for text, rows in extracted.items():
        for row in rows:
            assert text[row.start : row.end] in row.quote and row.quote in text
            assert len(row.quote.split()) <= len(text[row.start : row.end].split()) + 24


def test_no_list_crosses_a_sentence_or_repeats_a_term(extracted):
    found = [(text[row.start : row.end], row.terms) for text, rows in extracted.items() for row in rows]
    assert len(found) > 50
    for quote, terms in found:
        assert " . " not in quote and "\n\n" not in quote
        assert len(set(terms)) == len(terms) > 1
        assert all(term == term.lower() and len(term.split()) <= 2 for term in terms)


def test_only_the_text_around_possible_lists_is_tagged(lexicon):
    text = (
        "It was a long day, and we slept. " * 20 + "Much later on that same day we bought tea and milk for all of us."
    )
    assert (
        " ".join(windows([text], lexicon, 4).strings().to_pylist()).strip() == "same day we bought tea and milk for all"
    )


@pytest.mark.parametrize(
    ("form", "tag", "lemma"),
    [("species", "NNS", "species"), ("arms", "NNS", "arm"), ("men", "NNS", "man"), ("gas", "NNS", "gas"),
     ("wales", "NNP", "wales"), ("salts", "NNP", "salt"), ("air-pumps", "NNS", "air-pump")],
)  # fmt: skip
def test_lemmas(lexicon, form, tag, lemma):
    assert lexicon.lemma(form, tag) == lemma


def test_spark_nlp_tags_the_sentences_of_one_row_as_nltk_tags_each(spark):
    resource = nltk_tagger()
    oracle = PerceptronTagger(load=False)
    oracle.model.weights, oracle.model.classes = resource["weights"], set(resource["classes"])
    oracle.tagdict = resource["tagdict"]
    text = "the of and , iron lead well-known air-pump runs bright 1901 12 plants saw light quickly zorbs"
    words = text.split()
    chance = random.Random(2)
    sentences = [chance.choices(words, k=8) for _ in range(200)]
    row = [token for tokens in [*sentences, []] for token in (GAP, OPENING, *tokens)]
    book = {word: tag for word, tag in resource["tagdict"].items() if word == word.lower()} | MARK_TAGS
    tagger = Tagger(spark, resource | {"weights": rename_features(resource["weights"]), "book": book})
    found = tagger.tag(spark.createDataFrame([(row,)], "tokens array<string>")).first().tags
    expected = [tag for tokens in sentences for _, tag in oracle.tag(tokens)]
    assert [tag for tag in found if tag not in MARK_TAGS.values()] == expected
