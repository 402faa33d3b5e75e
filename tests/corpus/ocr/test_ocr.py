import random

import pyarrow as pa
import pytest

from wsc_spark.corpus.ocr.candidates import candidates
from wsc_spark.corpus.ocr.edits import as_scanned
from wsc_spark.corpus.ocr.mend import SUSPECTS, mend_documents
from wsc_spark.corpus.ocr.noise import noise
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.language.english.confusions import confusions
from wsc_spark.language.english.dictionary import dictionary


def mended_rows(texts, lexicon, repair=True, year=None):
    documents = pa.RecordBatch.from_pylist([{"text": text, "year": 1900} for text in texts], SCHEMAS["documents"])
    documents = documents.append_column("noise", pa.array(noise(texts, lexicon) if repair else [0.0] * len(texts)))
    counts = [{"form": form, "count": round(share * 10**6)} for form, share in (year or {}).items()]
    rows = mend_documents(documents, lexicon, lambda _: (10**6, pa.Table.from_pylist(counts, SUSPECTS))).to_pylist()
    assert [as_scanned(row["text"], row["edits"], 0, len(row["text"])) for row in rows] == texts
    return rows


@pytest.fixture
def mend(lexicon):
    return lambda text, **options: mended_rows([text], lexicon, **options)[0]["text"]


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


@pytest.mark.parametrize("rare", ["café", "café, a rôle and a soirée", "wifi", "visit vis-à-vis, de jure,"])
def test_a_rare_word_or_two_do_not_make_a_clean_article_noisy(mend, rare):
    text = f"The council has let the floor to a baker, who will have a {rare} there for the people of the town. "
    text += "She means to serve soup and bread at midday, and says that prices will be kept low for the first year."
    assert mend(text) == text


def test_in_noisy_text_a_word_keeps_its_accent_and_a_speck_is_none(mend):
    assert (
        mend("Tbe men of thé town aud tbe café wliich sold irou") == "The men of the town and the café which sold iron"
    )


def test_a_form_that_its_year_uses_often_is_a_word(mend):
    text = "Tbe men of tbe town rode to the battel with tbe king, to compleat the work."
    assert "compleat" in mend(text, year={"compleat": 2e-4, "battel": 2e-4, "tbe": 1e-3})
    assert mend("Tbe men saw tbe faloon.", year={"faloon": 1e-3, "tbe": 1e-3}) == "The men saw the faloon."
    assert "faloon" not in mend("Tbe men saw tbe faloon.")


def test_any_span_can_be_shown_as_scanned(lexicon):
    scanned = "Of tbe ques\ntion, no souiid."
    (row,) = mended_rows([scanned], lexicon)
    text, records = row["text"], row["edits"]
    assert as_scanned(text, records, text.index("question"), text.index(" sound")) == "ques\ntion, no"


def test_a_documents_repair_does_not_depend_on_the_batch(lexicon):
    chance = random.Random(4)
    pieces = (
        "tbe the souiid depart ment ques\ntion de-\npartment well-\nknown d'Ar-\ntagnan f»llen bythe 🙂 é 1a-\nb , tho"
    )
    texts = [" ".join(chance.choices(pieces.split(" "), k=chance.randint(1, 30))) for _ in range(60)]
    assert mended_rows(texts, lexicon) == [mended_rows([text], lexicon)[0] for text in texts]


def test_the_search_finds_what_trying_every_confusion_does():
    def tried(rest, left):
        yield from [("", 0.0)] if not rest else ((rest[0] + tail, cost) for tail, cost in tried(rest[1:], left))
        for seen, meant, cost in table:
            if rest.startswith(seen) and cost <= left and (rest, meant) != ("f", "s"):
                yield from ((meant + tail, cost + more) for tail, more in tried(rest[len(seen) :], left - cost))

    table, forms = (
        confusions(),
        ["tbe", "souiid", "houfe", "govermnent", "wliich", "bas", "thif", "rnay", "ſhip", "zzz"],
    )
    found = candidates(forms, 10)
    for number, form in enumerate(forms):
        dearest_first = sorted(tried(form, min(10, 4 + 1.6 * len(form))), key=lambda pair: -pair[1])
        expected = {word: cost for word, cost in dearest_first if word in dictionary().frequency and word != form}
        own = found.form == number
        assert dict(zip(dictionary().words.take(found.word[own]).to_pylist(), found.cost[own], strict=True)) == expected
