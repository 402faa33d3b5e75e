"""What counts as a use, and which uses are drawn."""

import random
from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pytest

from wsc_spark.concordance.lines import all_lines
from wsc_spark.concordance.query import Query
from wsc_spark.concordance.search import Search
from wsc_spark.corpus.index.marks import ANY_CAPITAL, CAPITAL
from wsc_spark.corpus.index.section import index_section
from wsc_spark.corpus.index.text import Text
from wsc_spark.corpus.passage import Passage
from wsc_spark.engine.workspace.location import Location
from wsc_spark.engine.workspace.manifest import Manifest
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.engine.workspace.store import Store, results
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.language import dictionary
from wsc_spark.senses.uses.change import change
from wsc_spark.senses.uses.fetch import as_uses
from wsc_spark.senses.uses.find import find_uses, first_drawn
from wsc_spark.senses.uses.pool import drawing_order
from wsc_spark.senses.uses.reprints import repeats
from wsc_spark.senses.uses.stream import Stream
from wsc_spark.tracing.spellings import spellings_of


@pytest.fixture
def sorted_out(tmp_path):
    def sorted_out(word, content):
        """Each match of a traced word, with what it counts as."""
        rows = [{"id": "", "key": text, "year": 1900, "text": text} for text in ("and a motor", content, "car of")]
        store = Store(Location.of(tmp_path), "data")
        written = store.write("documents", 1900, pa.Table.from_pylist(rows, SCHEMAS["documents"]))
        workspace = Workspace(store.root, Manifest(stages={"ingest": results({"1900": ""}, ["documents"], [written])}))
        search = Search(workspace, Query(word, spellings=spellings_of(word, [word], {}, [])))
        return [(use.passage.form, use.kind) for use in as_uses(all_lines(search))]

    return sorted_out


def stream_of(texts, lexicon):
    return Stream(*index_section(pa.table({"key": texts, "text": texts}), lexicon), lexicon)


@pytest.mark.parametrize(
    ("word", "text", "forms"),
    [
        ("train", "🙂 the train's here, and trains go; he trained, but not on strains", ["train", "trains", "trained"]),
        ("goose", "a flock of geese", ["geese"]),
        ("clean", "the cleanest of the clean", ["cleanest", "clean"]),
        ("numb", "a number of them", []),
        (
            "motor car",
            "the motor\ncars, a motor-car and a motorcar, a motor. Car",
            ["motor\ncars", "motor-car", "motorcar"],
        ),
        ("hook up", "they hooked up, and hooking up is a hookup", ["hooked up", "hooking up", "hookup"]),
        ("phlogistick", "all the phlogisticks", ["phlogisticks"]),
        ("train", "", []),
    ],
)
def test_a_word_is_found_in_all_its_inflections(sorted_out, lexicon, word, text, forms):
    assert sorted_out(word, text) == [(form, "uses") for form in forms]
    if word in dictionary().frequency:  # so a run finds it too
        assert len(stream_of([text], lexicon).matches([word])[1]) == len(forms)


@pytest.mark.parametrize(
    ("word", "text", "kind"),
    [
        ("gay", "a letter from John Gay to the editor", "names"),
        ("gay", "so said Mr. Gay to the editor", "names"),
        ("pizza", "we met at Pizza Hut in town", "names"),
        ("sale", "it said on the door: GREAT SALE TODAY", "names"),
        ("sale", "the SALE is on today", "names"),
        ("sale", "THE SALE IS ON TODAY", "uses"),
        ("volume", "Friday, May 3, 1985 volume 84 of The Weekly Star 12", "garbled"),
        ("web", "it is on the Web for all to read", "uses"),
        ("web", "It is so. The Web is for all", "uses"),
        ("ham", "the son of Abra- ham was there", "halves"),
        ("tract", "they signed the con tract at once", "halves"),
        ("graft", "they set the graft on the stock", "uses"),
        ("fire", "they agreed to a cease-fire at once", "halves"),
        ("frame", "we write it as x \\frame y in the end", "halves"),
        ("fire", "the fire - a small one - was out", "uses"),
        ("plane", "quod erat plane demonstrandum in hac parte, ubi nihil aliud videtur", "garbled"),
        ("fire", "tlie qrst fire wbich vvas of tbe bnilding", "garbled"),
    ],
)
def test_names_halves_and_garbage_are_no_uses(sorted_out, word, text, kind):
    assert [found for _, found in sorted_out(word, text)] == [kind]


def test_capitals_say_nothing_where_all_nouns_have_them(sorted_out, lexicon):
    old = "He sent a Letter to the Door of the Room, with a Child and a Horse. " * 3 + "It was the Electrical Fluid."
    assert sorted_out("fluid", old) == [("Fluid", "uses")]
    assert Text(pa.array([old]), lexicon).case[-2] == ANY_CAPITAL
    assert Text(pa.array([old.lower()[:-7] + " Fluid."]), lexicon).case[-2] == CAPITAL


def documents(sizes):
    """`sizes` has each year's documents, as their numbers of uses."""
    rows = []
    for year, counts in sizes.items():
        chance = random.Random(year)
        for number, uses in enumerate(counts):
            names = ("".join(chance.choices("bcdfg", k=9)).title() for _ in range(uses))
            rows.append(
                {"key": f"{year}-{number}", "year": year, "text": " ".join(f"the train to {name}." for name in names)}
            )
    return pa.RecordBatch.from_pylist(rows)


def found_in(lexicon, section, number=0):
    terms, tokens = index_section(section, lexicon)
    found = find_uses(Stream(terms, tokens, lexicon), tokens, section["year"][0].as_py(), number)
    return [table.filter(pc.field("word") == "train") for table in found]


def indexed(lexicon, batch):
    """With a section for each year."""
    sections = (batch.filter(pc.field("year") == year) for year in batch["year"].unique().to_pylist())
    return list(map(pa.concat_tables, zip(*(found_in(lexicon, section) for section in sections), strict=True)))


def in_drawing_order(index, word):
    columns = ("year", "turn", "draw", "document", "position", "frame")
    return index.take(drawing_order(word, *(index[name].to_numpy() for name in columns)))


def test_counts_are_exact_and_a_sample_takes_thin_years_whole_and_each_document_before_a_second(lexicon):
    sizes = {1800: [1] * 3, 1801: [1] * 200, 1802: [300] + [1] * 40, 1803: [2] * 4}
    counts, index = indexed(lexicon, documents(sizes))
    assert {row["year"]: (row["uses"], row["documents"]) for row in counts.to_pylist()} == {
        year: (sum(uses), len(uses)) for year, uses in sizes.items()
    }
    sample = in_drawing_order(index, "train")[:71].to_pylist()
    assert Counter(use["year"] for use in sample) == {1800: 3, 1801: 30, 1802: 30, 1803: 8}
    assert len({use["document"] for use in sample if use["year"] == 1802}) == 30


def test_a_construction_is_the_same_in_any_topic(lexicon):
    texts = ["the belief that war ends", "the belief that rice grows", "the beliefs of a nation", "a firm belief"]
    stream = stream_of(texts, lexicon)
    war, rice, plural, last = stream.constructions(np.sort(stream.matches(["belief"])[1])).tolist()
    assert war == rice and war[0] == plural[0] != last[0]
    assert len({war[1], plural[1], last[1]}) == 3 and war[2] == last[2] != plural[2]


def test_company_is_the_nearest_words_of_a_uses_own_document(lexicon):
    texts = ["a horse", "iron, tin, lead, gold and zinc of the train to the sea" + " ," * 10 + " ship", "wagon"]
    stream = stream_of(texts, lexicon)
    at = stream.matches(["train"])[1]
    company = [dictionary().spellings[number] if number >= 0 else None for number in stream.company(at, at)[0]]
    assert company == ["tin", "lead", "gold", "zinc", "sea", None, None, None]


def test_sections_leave_no_trace_in_what_is_drawn(lexicon):
    batch = documents({1800: [3] * 20 + [1, 90]})
    parts = [found_in(lexicon, batch[start:end])[1] for start, end in ((11, 22), (0, 7), (7, 11))]
    drawn, whole = first_drawn(pa.concat_tables(parts)), found_in(lexicon, batch)[1]
    assert len(whole) == 32 and drawn.drop_columns("position") == whole.drop_columns("position")


def test_a_new_year_adds_nothing_to_an_old_years_sample(lexicon):
    chance, sizes, before = random.Random(1), {}, set()
    for year in range(1800, 1812):
        sizes[year] = [chance.randint(1, 4) for _ in range(chance.choice([2, 60]))]
        sample = in_drawing_order(indexed(lexicon, documents(sizes))[1], "train")[:100].to_pylist()
        now = {(use["year"], use["document"], use["position"]) for use in sample}
        assert {use for use in now if use[0] < year} <= before
        before = now


def test_a_reprint_is_known_through_its_misreadings_and_in_other_surroundings():
    chance = random.Random(2)
    before, after = (
        "Call now, and have our famous hand-tossed thick crust ",
        " brought hot to your door within thirty minutes",
    )

    def misread(text):
        return "".join(chance.choice("ilc1") if chance.random() < 0.03 else letter for letter in text)

    news = "The senate met on Monday.", "Our team lost again in the rain.", "Letters should be signed."
    printings = [
        Passage(chance.choice(news) + misread(before), "pizza", misread(after) + chance.choice(news)) for _ in range(30)
    ]
    others = [
        Passage(
            "After the game the whole team shared a thick crust ", "pizza", " and argued about the referee until dawn"
        ),
        Passage("Nobody in Naples would call that cold slab a ", "pizza", ", said the visiting professor of Italian"),
        Passage("a ", "pizza", " for two"),
        Passage("a ", "pizza", " for one"),
    ]
    assert repeats(printings + others).tolist() == [False] + [True] * 29 + [False] * 4


def test_reprints_are_those_of_a_plain_comparison_of_sets():
    chance = random.Random(3)
    words = ["of", "the", "iron", "railway", "committee", "for", "which", "government", "é", "12"]
    sides = [" ".join(chance.choices(words, k=chance.choice([0, 3, 20]))) for _ in range(400)]
    passages = [Passage(before, "x", after) for before, after in zip(sides[::2], sides[1::2], strict=True)]

    def overlap(one, other, kept):
        letters = ("".join(filter(str.isascii, filter(str.isalpha, side)))[kept] for side in (one, other))
        runs, others = ({side[at : at + 5] for at in range(len(side) - 4)} for side in letters)
        return len(runs & others) / max(len(runs), len(others), 32)

    def is_alike(one, other):
        both = overlap(one.before, other.before, slice(-64, None)), overlap(one.after, other.after, slice(64))
        return max(both) >= 0.5 or min(both) >= 0.35

    expected = [any(is_alike(one, other) for other in passages[:at]) for at, one in enumerate(passages)]
    assert repeats(passages).tolist() == expected and 20 < sum(expected) < 180


def test_change_is_0_for_the_same_shares_and_1_for_no_sense_in_common():
    rows = [("a", 1800, 6), ("b", 1800, 6), ("a", 1850, 3), ("b", 1850, 3), (None, 1850, 2), ("c", 1900, 9)]
    shares = [{"sense": sense, "year": year, "uses": uses, "documents": uses} for sense, year, uses in rows]
    assert change(shares, (1800, 1810), (1850, 1850)) == (0, False, (12, 6))
    assert change(shares, (1800, 1850), (1900, 1999)) == (1, True, (18, 9))
    assert change(shares, (1700, 1799), (1900, 1999)).score is None
