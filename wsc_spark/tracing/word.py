"""One named word's rows in every table. It is a run's own code that groups, describes and tests its uses."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from wsc_spark.common.grouping import Row
from wsc_spark.common.threads import in_threads
from wsc_spark.common.words import TOKEN, as_term
from wsc_spark.concordance.draw import draw_places, lines_at
from wsc_spark.concordance.search import Hits
from wsc_spark.corpus.index.marks import KINDS_OF_MATCH, USE, kind_of
from wsc_spark.engine.workspace.store import as_tables
from wsc_spark.events.tested import candidate_rows
from wsc_spark.senses.uses.describe import Description, Surroundings
from wsc_spark.senses.uses.earliest import wanted_senses
from wsc_spark.senses.uses.fetch import as_uses, list_files, with_companions
from wsc_spark.senses.uses.find import COUNTS, FRAME, count_kinds
from wsc_spark.senses.uses.on_demand import WordReader
from wsc_spark.senses.uses.pool import with_spare
from wsc_spark.senses.uses.sample import Use
from wsc_spark.tracing.stage import Named

_LEFT_OUT = [kind for kind in range(len(KINDS_OF_MATCH)) if kind != USE]
_FURTHER_DRAWS = (1, 4, 16)  # times the uses that are wanted, for a word that is mostly in advertisements


def trace_word(reader: WordReader, named: Named) -> dict[str, pa.Table]:
    word, workspace, lexicon = named.word, reader.workspace, reader.models.lexicon
    counts = _counts(reader)
    sums = {name: sum(row[name] for row in counts) for name in COUNTS}
    if not sums["uses"]:
        return as_tables([{"use_counts": counts}])
    tables = {
        "use_counts": counts,
        "screen": [sums | {"word": word, "spellings": reader.spellings, "look": named.look}],
        "occurrences": [row for row in counts if row["uses"]],
    }

    drawn = _drawn(reader, named)
    sample = reader.sampler.sample(word, reader.spellings, drawn, named.size)
    examined = reader.examine(sample, named.look)
    if named.look == "traced":
        left_out = reader.sampler.left_out(word, reader.spellings, drawn[: named.size], sample)
        examined = replace(examined, left_out=left_out)
    early_uses = reader.early_uses(list(wanted_senses(examined, lexicon)))

    documents = {row["year"]: row["documents"] for row in counts}
    surroundings = Surroundings(documents, *(list(workspace.rows(table, word)) for table in ("units", "paths")))
    tables |= Description(examined, early_uses, surroundings, lexicon, reader.settings.senses.unrelated_fit).rows()
    made = as_tables([tables]) | {"vectors": reader.reader.used()}
    rows = defaultdict(list, {name: table.to_pylist() for name, table in made.items()})
    return made | as_tables([candidate_rows(workspace, reader.settings, rows)])


def _counts(reader: WordReader) -> list[Row]:
    """Its rows of `use_counts`, in all its spellings."""

    def count(hits: Hits) -> tuple[int, dict[str, int]]:
        marks = hits.marks()
        kinds = {name: int(counts[0]) for name, counts in count_kinds(np.zeros(len(hits), np.int64), marks, 1).items()}
        return hits.section.year, kinds | {"documents": len(np.unique(hits.rows[kind_of(marks) == USE]))}

    by_year: dict[int, Counter[str]] = defaultdict(Counter)
    for year, counts in reader.search().each(count):
        by_year[year].update(counts)
    return [{"word": reader.word, "year": year, **counts} for year, counts in by_year.items()]


def _drawn(reader: WordReader, named: Named) -> list[Use]:
    """Its uses, each passage once. If those are too few, a traced word's other matches follow."""
    wanted = with_spare(named.size)
    for times in _FURTHER_DRAWS:
        places = draw_places(reader.search(kinds=[USE]), times * wanted, named.seed)
        marked = list(_marking_repeats(list(as_uses(lines_at(reader.workspace, places)))))
        firsts = [row for row, use in enumerate(marked) if use.kind == "uses"][:wanted]
        if len(firsts) >= named.size or len(places) < times * wanted:
            break
    uses = _with_companions(reader, [marked[row] for row in firsts], places.take(firsts))
    if named.look != "traced" or len(uses) >= named.size:
        return uses
    others = lines_at(reader.workspace, draw_places(reader.search(kinds=_LEFT_OUT), named.size, named.seed))
    return [*uses, *as_uses(others), *(use for use in marked if use.kind == "repeats")]


def _marking_repeats(uses: Sequence[Use]) -> Iterator[Use]:
    """As in `use_index`: those with the same tokens around them as an earlier one, where all numbers are the same."""
    seen = set()
    for use in uses:
        sides = TOKEN.findall(use.passage.before)[-FRAME:], TOKEN.findall(use.passage.after)[:FRAME]
        frame = tuple(tuple("0" if token[0].isdigit() else as_term(token) for token in side) for side in sides)
        yield use._replace(kind="repeats") if frame in seen else use
        seen.add(frame)


def _with_companions(reader: WordReader, uses: Sequence[Use], places: pa.Table) -> list[Use]:
    workspace, rows_by_section = reader.workspace, defaultdict(list)
    for row, section in enumerate(zip(places["year"].to_pylist(), places["section"].to_pylist(), strict=True)):
        rows_by_section[section].append(row)

    def of_section(section: tuple[int, int]) -> Iterator[tuple[int, Use]]:
        rows, files = rows_by_section[section], list_files(workspace.manifest, *section)
        listed = with_companions([uses[row] for row in rows], [reader.word] * len(rows), workspace.root, files)
        return zip(rows, listed, strict=True)

    by_row = {row: use for pairs in in_threads(of_section, rows_by_section) for row, use in pairs}
    return [by_row[row] for row in range(len(uses))]
