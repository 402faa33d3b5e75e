"""A scholar's reading, by command and in Python: the concordance, documents, citations, look-ups and entries."""

import csv
import io
import re
import subprocess
import sys

import pytest
from newsroom import MARKUP

import wsc_spark

CITATION = "A. Writer 2, “Notes of week 2,” Gazette, 12 February 1911, p. 2."


def flat(outcome):
    return " ".join((outcome.out + outcome.err).split())


def test_the_concordance_has_every_use_whether_or_not_it_was_examined(wsc, newsroom):
    texts = {row["id"]: row["text"] for row in wsc.table(newsroom, "documents")}
    for word, pattern in (("Library", "librar(?:y|ies)"), ("the", "the"), ("went to paris", "went to paris")):
        rows = wsc.rows("concordance", newsroom, word)
        assert len(rows) == sum(len(re.findall(rf"(?i)\b{pattern}\b", text)) for text in texts.values())
        assert all(row["before"] + row["form"] + row["after"] in texts[row["doc_id"]] for row in rows)
        assert [row["date"] for row in rows] == sorted(row["date"] for row in rows)
        shown = wsc("concordance", newsroom, word).out.splitlines()
        assert f": {len(rows):,} uses in 348 documents" in shown[0] and len(shown) == 32
    assert [row["form"] for row in wsc.rows("concordance", newsroom, "motor", "car", "--where", "id=H1910-1")] == [
        "motor-car",
        "motor cars",
    ]
    assert wsc("concordance", newsroom, "xyzzy").out == "xyzzy: 0 uses in 0 documents\n"


def test_filters_orders_and_counts(wsc, newsroom):
    (row,) = wsc.rows(
        "concordance", newsroom, "crane", "--years", "1911", "--where", "Newspaper=gazette", "--where", "page=2"
    )
    assert (row["citation"], row["link"], row["fields"]["author"]) == (
        CITATION,
        "https://example.org/G1911-2",
        "A. Writer 2",
    )
    following = [row["after"].split()[0] for row in wsc.rows("concordance", newsroom, "crane", "--sort", "right")]
    assert following == sorted(following) and len(following) == 348
    first = wsc.rows("concordance", newsroom, "crane", "--sort", "left", "--limit", 3)
    assert first == wsc.rows("concordance", newsroom, "crane", "--sort", "left")[:3] and first[0]["before"].endswith(
        " a "
    )
    by_decade = wsc.rows("concordance", newsroom, "tractor", "--count-by", "decade", "--near", "plough", "--within", 1)
    assert [(row["decade"], row["documents"]) for row in by_decade] == [("1900", 0), ("1910", 0), ("1920", 108)]
    assert "Some have Herald" in wsc("concordance", newsroom, "crane", "--where", "newspaper=Harold", code=2).err
    assert "Their fields are author," in wsc("concordance", newsroom, "crane", "--where", "paper=Herald", code=2).err


def test_uses_that_no_run_read_are_sorted_by_sense_too(wsc, newsroom):
    rows = wsc.rows("concordance", newsroom, "crane", "--sense", "all")
    read = {row["doc_id"] for row in wsc.table(newsroom, "uses", "--word", "crane")}
    is_bird = {row["doc_id"]: bool(re.match(" (flew|built|spread|caught|laid|waded)", row["after"])) for row in rows}
    bird = next(row["sense_name"] for row in rows if "bird" in (row["sense_name"] or ""))
    assert {row["doc_id"] for row in rows} > read
    assert sum((row["sense_name"] == bird) == is_bird[row["doc_id"]] for row in rows) > 0.93 * len(rows)
    counts = wsc.rows("concordance", newsroom, "crane", "--sense", "bird", "--count-by", "newspaper")
    assert counts[0]["newspaper"] == "Gazette" and sum(row["uses"] for row in counts) == sum(
        row["sense_name"] == bird for row in rows
    )
    assert "name one sense of crane" in wsc("concordance", newsroom, "crane", "--sense", "s9", code=2).err


def test_csv_has_every_field_and_a_header_even_with_no_use(wsc, newsroom):
    (row,) = csv.DictReader(io.StringIO(wsc("concordance", newsroom, "zine", "--format", "CSV").out))
    assert (row["form"], row["title"], row["page"], row["link"]) == ("zine", MARKUP, "1", "")
    assert wsc("concordance", newsroom, "xyzzy", "--format", "csv").out.startswith("doc_id,date,before,form,after,")


def test_a_document_repaired_and_as_scanned(wsc, newsroom):
    shown = wsc("document", newsroom, "G1911-2").out
    assert shown.startswith(f"{CITATION} https://example.org/G1911-2\n") and "  page: 2\n" in shown
    assert shown.endswith(
        next(row["text"] for row in wsc.table(newsroom, "documents") if row["id"] == "G1911-2") + "\n"
    )
    assert "the committee's" in flat(wsc("document", newsroom, "H1910-1"))
    assert "com-\nmittee's" in wsc("document", newsroom, "H1910-1", "--as-scanned").out
    scanned = wsc.rows("concordance", newsroom, "committee", "--where", "id=H1910-1", "--as-scanned")
    assert scanned[-1]["form"].startswith("com-\nmittee")
    assert "has no document 'G1906-1'" in wsc("document", newsroom, "G1906-1", code=2).err


@pytest.mark.parametrize(
    ("typed", "told", "code"),
    [
        ("children", "children counts as a form or spelling of child", 0),
        ("Libraries", "of library", 0),
        ("Chair", "chair: 1 sense", 0),
        ("goverment", "Did you mean government", 0),
        ("xyzzy", "xyzzy does not occur in this archive", 2),
        ("grad", "grad is too rare to examine: it has 1 use", 0),
        ("zine", "`wsc trace` examines any word", 0),
        ("paris", "it is a name here", 0),
        ("quickly", "was not examined: only nouns, verbs and adjectives", 0),
        ("motor car", "is a phrase", 0),
    ],
)
def test_a_look_up_gives_the_true_reason(wsc, newsroom, typed, told, code):
    assert told in flat(wsc("show", newsroom, typed, code=code))


def test_an_entry_opens_with_what_changed_and_cites_every_quotation(wsc, newsroom):
    shown = flat(wsc("show", newsroom, "rock"))
    assert re.match(
        r"In this archive, “rock” .*gained the sense “a genre of popular music.* in (about )?191[45]", shown
    )
    assert "q is the share of findings" in shown and re.search(
        r"— A. Writer \d, “Notes of week \d,” \w+, 1\d \w+ 19", shown
    )
    entry = wsc("show", newsroom, "rock", "--format", "markdown").out
    assert entry == wsc_spark.Workspace(newsroom).history("rock").markdown
    assert re.findall(r"^(\d)\. \*\*.*First attested in (\d+)", entry, re.MULTILINE)[:2] == [
        ("1", "1900"),
        ("2", "1915"),
    ]
    quotations = re.findall(r"^ +- .*", entry, re.MULTILINE)
    assert len(quotations) > 5 and all("**rock**" in line and "A. Writer" in line for line in quotations)
    assert "Source: The Town Papers" in entry


def test_the_python_api_gives_what_the_commands_do(wsc, newsroom):
    workspace = wsc_spark.Workspace(newsroom)
    uses = workspace.concordance("rock", years=(1920, 1921), where={"page": 1}, near="music")
    options = ("--years", "1920-21", "--where", "page=1", "--near", "music")
    assert list(uses) == wsc.rows("concordance", newsroom, "rock", *options) != []
    assert sum(row["uses"] for row in uses.count_rows("year")) == len(list(uses))
    assert workspace.document("G1911-2") == wsc.rows("document", newsroom, "G1911-2")[0]
    assert all(
        "A. Writer" in quote["citation"] for sense in workspace.history("rock").senses for quote in sense["quotes"]
    )


@pytest.mark.parametrize("word", [[], ["rock"]])
def test_showing_loads_none_of_the_slow_libraries(newsroom, word):
    code = "import sys; from wsc_spark.cli import main; assert not main()"
    check = "assert not {'pyspark', 'scipy', 'onnxruntime', 'pandas', 'pydantic'} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", f"{code}; {check}", "show", newsroom, *word], check=True, env={})


def test_a_concordance_loads_neither_spark_nor_a_model(newsroom):
    code = "import sys; from wsc_spark.cli import main; main()"
    check = "assert not {'pyspark', 'scipy', 'onnxruntime', 'pandas', 'wsc_spark.language'} & sys.modules.keys()"
    subprocess.run(
        [sys.executable, "-c", f"{code}; {check}", "concordance", newsroom, "rock"],
        check=True,
        env={},
        capture_output=True,
    )
