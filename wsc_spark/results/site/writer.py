"""`wsc report`: write the site."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from posixpath import basename
from typing import Any

import numpy as np

from wsc_spark.common.grouping import Row
from wsc_spark.engine.processes import map_words
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.events.model import is_doubtful, is_tested
from wsc_spark.results.history import WordHistory, word_histories, words_with_senses
from wsc_spark.results.site.folder import Folder, text_hash, word_file
from wsc_spark.results.site.pages import archive_page, overview, run_page
from wsc_spark.results.site.slice_graph import slice_graph
from wsc_spark.results.site.word_page import spellings_by_word, word_page
from wsc_spark.senses.model import ByYear
from wsc_spark.senses.sources import spellings_in

_TASK_WORDS = 600
_SHARD = 2_000  # documents in one file of sources
_PERIODS = 24  # in a finding's small timeline
_FINDING = ("word", "sense", "type", "year", "year_from", "year_to", "share_before", "share_after", "q_value")
_MARKS = ("strength", "support", "thin_before", "at_break", "evidence")


def write_report(workspace: Workspace, path: Path) -> Path:
    """The path of its first page."""
    folder, site = Folder(path), overview(workspace)
    folder.prepare()
    slices_of: dict[str, list[tuple[int, int]]] = defaultdict(list)
    words = words_with_senses(workspace)
    for start, _, _ in site["slices"]:
        graph = slice_graph(workspace, start)
        folder.put(f"slice/{start}-0", {"nodes": [list(node.values()) for node in graph.nodes], "edges": graph.edges})
        for node, degree in Counter(end for a, b, _ in graph.edges for end in (a, b)).items():
            slices_of[graph.nodes[node]["term"]].append((start, degree))
    site["shards"] = {year: _write_sources(workspace, folder, year, documents) for year, documents in site["years"]}

    task = partial(_write_words, workspace, folder, {word: slices_of[word] for word in words}, site["years"])
    batches = map_words("report", task, dict.fromkeys(words, 1), _TASK_WORDS)
    findings = sorted((finding for batch in batches for finding in batch), key=_rank)
    known = set(words)
    others = [(form, word) for form, word in spellings_in(workspace).items() if form not in known and word in known]
    folder.put("words", {"words": words, "spellings": others})
    folder.put("findings", findings)
    folder.put("archive", archive_page(workspace))
    folder.put("run", run_page(workspace))
    folder.put("site", site | {"tracked": len(words)})
    return path / "index.html"


def _write_words(
    workspace: Workspace, folder: Folder, slices: Mapping[str, Any], years: Sequence[tuple[int, int]], words: list[str]
) -> list[Row]:
    """Gives their findings."""
    findings: list[Row] = []
    spellings = spellings_by_word(workspace)
    for history in word_histories(workspace, words, "page"):
        folder.put(
            word_file(history.word), word_page(history, spellings[history.word]) | {"slices": slices[history.word]}
        )
        findings += _findings(history, dict(years))
    return findings


def _rank(finding: Row) -> tuple[bool, float]:
    """Tested findings by strength, then the others by support."""
    return (False, -finding["strength"]) if is_tested(finding["evidence"]) else (True, -finding["support"])


def _findings(history: WordHistory, archive_documents: ByYear) -> Iterator[Row]:
    """Each with a small timeline: for each period, the share and how much stands behind it."""
    first, end = (min(archive_documents), max(archive_documents) + 1) if archive_documents else (0, 1)

    def by_period(by_year: ByYear) -> Any:
        weights = [round(count, 3) for count in by_year.values()]
        return np.histogram(list(by_year), min(_PERIODS, end - first), (first, end), weights=weights)[0]

    readings = {reading.evidence: reading for reading in history.readings}
    for event in history.events:
        reading = readings[event["evidence"]]
        facet = None if event["facet"] is None else reading.facets[event["sense"], event["facet"]]
        changing = by_period((facet or history.senses[event["sense"]]).years)
        totals, examined = by_period(reading.documents), by_period(reading.examined)
        if event["type"] == "new_word":  # its share of itself would say nothing
            changing, examined, totals = totals, by_period(archive_documents), np.full(len(totals), totals.max())
        line = [
            (round(float(part / total), 2), round(float(size))) if total and size else None
            for part, total, size in zip(changing, totals, examined, strict=True)
        ]
        shown = {name: value for name, value in event.items() if name in _FINDING + _MARKS}
        yield shown | {"doubtful": is_doubtful(event), "terms": event["terms"][:6], "line": line}


def _write_sources(workspace: Workspace, folder: Folder, year: int, documents: int) -> int:
    """What a quotation's source is called, in files small enough to load for one quotation. Gives their number."""
    shards: list[list[list[str]]] = [[] for _ in range(-(-documents // _SHARD))]
    for batch in workspace.only(year).batches("documents", columns=["id", "date", "title", "newspaper", "source"]):
        for row in batch.to_pylist():
            shards[text_hash(row["id"]) % len(shards)].append(
                list((row | {"source": basename(row["source"])}).values())
            )
    for number, shard in enumerate(shards):
        folder.put(f"source/{year}-{number}", shard)
    return len(shards)
