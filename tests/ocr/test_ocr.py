import random

import pytest

from wsc_spark.ocr.dictionary import dictionary
from wsc_spark.ocr.edits import applied, as_scanned
from wsc_spark.ocr.hyphens import divisions
from wsc_spark.ocr.repair import repaired


@pytest.fixture
def mend(lexicon):
    def mend(text, repair=True, year=None):
        edits = list(divisions(text, lexicon))
        mended, records = applied(text, repaired(text, edits, lexicon, year or {}) if repair else edits)
        assert as_scanned(mended, records, 0, len(mended)) == text
        return mended

    return mend


@pytest.mark.parametrize(
    ("scanned", "joined"),
    [("de-\npartment", "department"), ("DE-\nPARTMENT", "DEPARTMENT"), ("de¬\npart\xadment", "department"),
     ("well-\nknown", "well-known"), ("Anglo-\nSaxon", "Anglo-Saxon"), ("Ka- maran", "Kamaran"),
     ("mother-\nin-law", "mother-in-law"), ("pre-\nand post-war", None), ("he left- then came", None),
     ("1914-\n18", None), ("so -\nhe said", None), ("motor-car", None)],
)  # fmt: skip
def test_line_ends(mend, scanned, joined):
    assert mend(scanned, repair=False) == (joined or scanned)


def test_any_word_divided_anywhere_is_joined(mend):
    chance = random.Random(10)
    words = [word for word in dictionary().frequency if len(word) > 5 and word.isalpha()]
    for word in chance.sample(words, 500):
        at, mark = chance.randrange(2, len(word) - 1), chance.choice(["-\n", "- ", "¬\n", "\xad\n", "\xad", "‐\n"])
        assert mend(f"the {word[:at]}{mark}{word[at:]} is", repair=False) == f"the {word} is"


@pytest.mark.parametrize(
    ("scanned", "meant"),
    [("He heard tbe souiid of the guns.", "He heard the sound of the guns."),
     ("Tbe ques\ntion was put to the Houfe.", "The question was put to the House."),
     ("It was sent to the depart ment bythe clerk.", "It was sent to the department by the clerk."),
     ("The ſhip was lost in tho storm with tbe crew.", "The ship was lost in the storm with the crew."),
     ("Tbe gov-\nernrnent has f»llen.", "The government has fallen.")],
)  # fmt: skip
def test_the_three_kinds_of_error(mend, scanned, meant):
    assert mend(scanned) == meant


@pytest.mark.parametrize(
    "text",
    [
        "Mr. Goode of Woy Woy met Chong Gartrell, and spoke of zeolites and quokkas.",
        "The publick was shewn the vertue of this chymical physick.",
        "Quod haud ita pridem in eam regionem, ut mihi visum est, sive diversa loca erat.",
        "He may be able to work\nout the cost, as any one can.",
    ],
)
def test_names_rare_words_old_spellings_and_latin_are_left_alone(mend, text):
    assert mend(text) == text


def test_a_form_that_its_year_uses_often_is_a_word(mend):
    text = "Tbe men of tbe town rode to the battel with tbe king, to compleat the work."
    assert "compleat" in mend(text, year={"compleat": 2e-4, "battel": 2e-4, "tbe": 1e-3})
    assert mend("Tbe men saw tbe faloon.", year={"faloon": 1e-3, "tbe": 1e-3}) == "The men saw the faloon."
    assert "faloon" not in mend("Tbe men saw tbe faloon.")


def test_any_span_can_be_shown_as_scanned(lexicon):
    scanned = "Of tbe ques\ntion, no souiid."
    text, records = applied(scanned, repaired(scanned, [], lexicon, {}))
    assert as_scanned(text, records, text.index("question"), text.index(" sound")) == "ques\ntion, no"
