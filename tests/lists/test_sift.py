import pyarrow as pa
import pytest

from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.language.english.resources import language
from wsc_spark.language.english.spelling import usual_spellings
from wsc_spark.lists.extract.quotes import passage
from wsc_spark.lists.sift import sifting
from wsc_spark.lists.sift.sifting import evidence, listings, printings, recurring, reprints, vocabulary
from wsc_spark.settings import SiftSettings


@pytest.mark.parametrize(
    ("usual", "rare", "merged"),
    [("cooperation", "co-operation", True), ("co-operation", "cooperation", True), ("sulphur", "sulfur", True),
     ("alum", "allum", True), ("motor car", "motorcar", True), ("defence", "defense", True),
     ("organization", "organisation", True), ("programme", "program", True), ("oxygen", "oxygene", True),
     ("silicon", "silicone", False), ("desert", "dessert", False), ("plan", "plane", False),
     ("recreation", "re-creation", False), ("grade", "grad", False), ("sin", "zine", False), ("sin", "sine", False),
     ("fish", "phish", False), ("timber", "timbre", False), ("center", "centre", True), ("ether", "aether", True)],
)  # fmt: skip
def test_spellings(lexicon, usual, rare, merged):
    found = usual_spellings({usual: 9, rare: 2}, lexicon.nouns, language().load("variants"))
    assert found == ({rare: usual} if merged else {})


def test_what_counts_as_evidence(lexicon):
    metals = "iron tin lead zinc gold silver"
    lists = {
        "plain": (1900, "water air", "of water and air in it"),
        "reprint": (1901, "water air", "Of water  and\nair, in it"),
        "again": (1901, "water air", "the water and air here"),
        "long": (1900, metals, "the first printing"),
        "long reprint": (1905, metals, "tbe first prinling of"),
        "names": (1900, "Paris Rome water air", "in Paris, Rome, water and air"),
        "more names": (1901, "Paris Rome water air", "to Paris, Rome, water and air"),
        "title": (1900, "Water Air", "the Board of Water and Air"),
        "old print": (1670, "Water Air Paris", "of Water, Air and Paris"),
        "latin": (1900, "water air", "qui tamen water, air omnibus"),
    }
    rows = [
        {"doc_id": name, "year": year, "terms": terms.lower().split(), "passage": passage(terms.lower().split(), quote)}
        | {"capitalised": [term[0].isupper() for term in terms.split()]}
        for name, (year, terms, quote) in lists.items()
    ]
    found = pa.Table.from_pylist(rows, SCHEMAS["lists"]).sort_by("year")
    capitalising = sifting.capitalising_years(sifting.cases_of_common_nouns(found, lexicon))
    forms = vocabulary(recurring(listings(found, capitalising)), lexicon, {}, SiftSettings())
    reprinted = reprints(printings(found, 0, 100))["row"].to_numpy()
    kept = evidence(found, forms, reprinted, capitalising, SiftSettings(), 100).to_pylist()
    assert {row["doc_id"]: row["terms"] for row in kept} == {"long": sorted(metals.split())} | {
        name: ["air", "water"] for name in ("plain", "again", "names", "more names", "old print")
    }
