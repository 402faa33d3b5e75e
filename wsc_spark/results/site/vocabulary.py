"""What every word of the archive is to the site, so that a look-up can give the true reason where it has no page."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise

import pyarrow as pa
import pyarrow.compute as pc

from wsc_spark.common.grouping import Row, sum_by
from wsc_spark.concordance.sections import sections_of
from wsc_spark.corpus.shelf import years_of
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.results.lookup import COUNTS, headword, reasons, standing_of
from wsc_spark.results.site.folder import Folder, text_hash
from wsc_spark.senses.sources import spellings_in

_MOST_TERMS = 1_000_000  # the commonest; the rest of a large archive's are OCR's
_SHARD_TERMS = 4_000
_STRETCH_ROWS = 20_000_000  # of `term_positions`
_COUNTED = pa.schema({"term": pa.string(), "count": pa.int64()})
_HELD_ROWS = 2_000_000  # before they are added up


def write_vocabulary(workspace: Workspace, folder: Folder, with_senses: Collection[str]) -> Row:
    """Gives what a page needs to read it."""
    terms, lemmas, most = _terms(workspace)
    wording = reasons(workspace.manifest)
    if most:
        wording["absent"] = f"has at most {most:,} uses in this archive, and perhaps none. `wsc concordance` finds any."
    entries = list(_entries(workspace, terms, lemmas, with_senses))
    shards = defaultdict(list)
    count = len(entries) // _SHARD_TERMS + 1
    for entry in entries:
        shards[text_hash(entry[0]) % count].append(entry)
    for number in range(count):
        folder.put(f"lookup/{number}", shards[number])
    return {"shards": count, "reasons": wording}


def _entries(
    workspace: Workspace, terms: pa.Table, lemmas: dict[str, list[str]], known: Collection[str]
) -> Iterator[tuple[str, str, *tuple[object, ...]]]:
    manifest, spellings = workspace.manifest, spellings_in(workspace)
    totals: dict[str, Row] = {}
    if manifest.has("samples"):
        sums = _added_up(
            (workspace.only(year).table("use_counts") for year in manifest.results("find")), "word", COUNTS
        )
        totals = {row["word"]: row for row in sums.to_pylist()}
    examined = set(workspace.table("screen", columns=["word"])["word"].to_pylist())
    matches = dict.fromkeys(spellings, 0) | dict(
        zip(terms["term"].to_pylist(), terms["count"].to_pylist(), strict=True)
    )
    for form, its_lemmas in lemmas.items():  # a word may occur only in its inflections
        matches.update({lemma: matches.get(lemma) or matches.get(form, 0) for lemma in its_lemmas})
    for term, size in matches.items():
        if word := headword(term, known.__contains__, spellings, lemmas.get(term, ())):
            yield from [(term, "form", word)] * (word != term)
        elif size:
            word = next(filter(totals.__contains__, (term, *lemmas.get(term, ()))), term)
            yield term, *standing_of(size, totals.get(word), spellings.get(word, word) in examined, manifest)


def _terms(workspace: Workspace) -> tuple[pa.Table, dict[str, list[str]], int]:
    """The commonest terms of letters, with their counts; their lemmas; and the most uses that any other has.

    OCR's terms have no end, so a large archive is added up a stretch of the alphabet at a time.
    """
    kept, most = _COUNTED.empty_table(), 0
    for first, end in pairwise([*_openings(workspace), None]):
        of_sections = (
            section.terms_between(first or "", end, "count").filter(pc.utf8_is_alpha(pc.field("term")))
            for section in sections_of(workspace, years_of(workspace))
        )
        kept = pa.concat_tables([kept, _added_up(of_sections, "term", ["count"]).select(_COUNTED.names)])
        kept = kept.sort_by([("count", "descending"), ("term", "ascending")])
        most = max(most, kept["count"][_MOST_TERMS].as_py() if len(kept) > _MOST_TERMS else 0)
        kept = kept[:_MOST_TERMS]
    return kept, _lemmas(workspace, kept["term"].combine_chunks()), most


def _openings(workspace: Workspace) -> list[str]:
    """The first term of each stretch of the alphabet. One section shows where the terms lie."""
    stretches = workspace.manifest.rows("term_positions") // _STRETCH_ROWS
    terms = next(sections_of(workspace, years_of(workspace))).terms("term")["term"] if stretches else []
    return sorted({"", *(terms[len(terms) * at // (stretches + 1)].as_py() for at in range(stretches + 1) if at)})


def _lemmas(workspace: Workspace, wanted: pa.Array) -> dict[str, list[str]]:
    sections = sections_of(workspace, years_of(workspace))
    inflected = (
        section.terms("term", "lemmas").filter(pc.list_value_length(pc.field("lemmas")) > 0) for section in sections
    )
    is_wanted, lemmas = set(wanted.to_pylist()), dict[str, list[str]]()
    for terms in inflected:
        new = [row for row, term in enumerate(terms["term"].to_pylist()) if term in is_wanted and term not in lemmas]
        lemmas.update(zip(*terms.take(pa.array(new, pa.int64())).to_pydict().values(), strict=True))
    return lemmas


def _added_up(tables: Iterable[pa.Table], key: str, columns: Sequence[str]) -> pa.Table:
    schema = pa.schema({key: pa.string()} | dict.fromkeys(columns, pa.int64()))
    sums, held = schema.empty_table(), list[pa.Table]()
    for table in tables:
        held.append(table.select(schema.names).cast(schema))
        if sum(map(len, held)) > max(_HELD_ROWS, len(sums)):
            sums, held = sum_by(pa.concat_tables([sums, *held]), [key], *columns).select(schema.names), []
    return sum_by(pa.concat_tables([sums, *held]), [key], *columns)
