"""The index and its search against a plain scan, on random text in many small sections and row groups."""

import random
import re
from collections import Counter

import pyarrow as pa
import pytest

from wsc_spark.common.periods import as_period
from wsc_spark.concordance.counts import count
from wsc_spark.concordance.draw import draw_together
from wsc_spark.concordance.lines import all_lines
from wsc_spark.concordance.query import Query
from wsc_spark.concordance.search import Search
from wsc_spark.corpus.index.section import index_section
from wsc_spark.corpus.index.stage import INDEX
from wsc_spark.engine.workspace.location import Location
from wsc_spark.engine.workspace.manifest import Manifest
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.engine.workspace.store import Store, results
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.errors import UsageError

WORDS = [
    "mouse",
    "Mice",
    "MOUSE",
    "mousetrap",
    "ﬁeld",
    "fields",
    "the",
    "a",
    "café",
    "😀",
    "1901",
    "x" * 5000,
    "field-mouse",
]
MOUSE, FIELD = "(?:mouse|mice|mouses)", "(?:ﬁeld|field|fields)"


@pytest.fixture(scope="module")
def documents():
    chance = random.Random(0)

    def text():
        words = (chance.choice(WORDS[:-2] * 9 + WORDS[-2:]) for _ in range(chance.choice([1, 3, 60])))
        return "".join(word + chance.choice([" ", " ", " ", "\n", ", ", ".  "]) for word in words)

    return [
        {"id": f"{year}-{n:02}", "key": f"{year}-{n}", "date": str(year), "year": year, "text": text()}
        | {"newspaper": chance.choice(["Sun", "Moon", None]), "fields": [("page", str(n % 3))]}
        for year in (1900, 1901, 1905)
        for n in range(40)
    ]


@pytest.fixture(scope="module", params=["indexed", "of format 1"])
def workspace(request, documents, lexicon, tmp_path_factory):
    store, written = Store(Location.of(tmp_path_factory.mktemp("index")), "data"), []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("wsc_spark.engine.workspace.store._GROUP_ROWS", 3)
        years = {str(row["year"]): "" for row in documents}
        for year in years:
            rows = pa.Table.from_pylist([row for row in documents if row["date"] == year], SCHEMAS["documents"])
            for part in (rows[:7], rows[7:25], rows[25:]):
                tables = zip(("documents", *INDEX.tables), (part, *index_section(part, lexicon)), strict=True)
                written += [store.write(name, year, table) for name, table in tables]
    stages = {"ingest": ["documents"], "index": list(INDEX.tables) * (request.param == "indexed")}
    made = {
        name: results(years, tables, (file for file in written if file.table in tables))
        for name, tables in stages.items()
        if tables
    }
    return Workspace(store.root, Manifest(stages=made))


def scanned(documents, pattern):
    whole = re.compile(rf"(?<!\w)(?=({pattern})(?!\w))", re.IGNORECASE)
    return [(row["id"], *match.span(1)) for row in documents for match in whole.finditer(row["text"])]


def found(workspace, query):
    return [(line.document["id"], line.start, line.end) for line in all_lines(Search(workspace, query))]


@pytest.mark.parametrize(
    ("query", "pattern"),
    [
        (Query("Mouse"), MOUSE),
        (Query("mice"), "mice"),
        (Query("mouse", exact=True), "mouse"),
        (Query("CAFÉ"), "café"),
        (Query("x" * 5000), "x{5000}"),
        (Query("field mouse"), rf"{FIELD}(?:\s+|-){MOUSE}"),
        (Query("field-mouse", exact=True), "field-mouse"),
        (Query("the the"), r"the\s+the"),
        (Query("a, the"), r"a,\s+the"),
        (Query("mouse trap"), "mousetrap"),
        (Query("mouse", spellings=["café", "mouse"]), f"(?:{MOUSE}|café)"),
        (Query("zebra"), "zebra"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_every_match_is_found_and_counted(workspace, documents, query, pattern):
    expected = scanned(documents, pattern)
    assert found(workspace, query) == expected and (expected or pattern == "zebra")
    counts = count(Search(workspace, query), "year")
    assert counts.uses == Counter(id[:4] for id, _, _ in expected)
    assert counts.documents == Counter(id[:4] for id in {id for id, _, _ in expected})


def test_years_fields_and_nearby_words(workspace, documents):
    chosen = [
        row
        for row in documents
        if row["year"] > 1900 and row["newspaper"] == "Sun" and row["fields"] != [("page", "0")]
    ]
    query = Query("the", years=as_period("1901-"), where={"newspaper": ["SUN"], "page": ["1", "2"]})
    assert found(workspace, query) == scanned(chosen, "the") != []
    by_paper = Counter()
    for row in documents:
        by_paper[row["newspaper"] or "(none)"] += len(scanned([row], "the"))
    assert count(Search(workspace, Query("the")), "newspaper").uses == by_paper

    expected = []
    for row in documents:
        tokens = list(re.finditer(r"\w+|\S", row["text"]))
        for at, token in enumerate(tokens):
            around = [other[0] for other in tokens[max(0, at - 2) : at] + tokens[at + 1 : at + 3]]
            expected += [(row["id"], *token.span())] * (token[0] == "the" and bool({"the", "café"} & set(around)))
    assert found(workspace, Query("the", near=["the", "café"], within=2)) == expected != []
    with pytest.raises(UsageError, match="Their fields are newspaper, page"):
        count(Search(workspace, Query("the")), "author")


def draw(search, size):
    return draw_together([search], size)[0]


def test_a_draw_goes_round_the_years_and_takes_each_document_once_first(workspace):
    search = Search(workspace, Query("mouse"))
    few, everything = draw(search, 30), draw(search, 10_000)
    assert Counter(line.document["year"] for line in few) == {1900: 10, 1901: 10, 1905: 10}
    assert draw(search, 2) == few[:2]  # so few that most are let go on the way
    assert len({line.document["id"] for line in few}) == 30 and everything[:30] == few
    assert sorted((line.document["id"], line.start, line.end) for line in everything) == found(workspace, search.query)


def test_words_drawn_together_get_the_samples_that_they_get_alone(workspace):
    searches = [Search(workspace, Query(phrase)) for phrase in ("mouse", "xyzzy", "the", "mice", "mouse")]
    samples = draw_together(searches, 7)
    assert samples == [draw(search, 7) for search in searches]
    assert list(map(len, samples)) == [7, 0, 7, 7, 7]


@pytest.mark.parametrize("years", ["", "1950-1900", "the 1920s", "1900-1910-1920", "-"])
def test_what_is_no_period(years):
    with pytest.raises(UsageError, match="is no period"):
        as_period(years)
