"""`wsc report`: write the site."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from posixpath import basename
from typing import Any

import numpy as np

from wsc_spark.pipeline.processes import by_words
from wsc_spark.progress import ticking
from wsc_spark.report.folder import Folder, text_hash, word_file
from wsc_spark.report.histories import histories
from wsc_spark.report.pages import archive_page, overview, run_page
from wsc_spark.report.slice_graph import slice_graph
from wsc_spark.workspace.reader import Workspace

Row = dict[str, Any]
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
    words = sorted(
        {word for name in ("paths", "use_counts") for word in workspace.table(name, None, ["word"])[0].to_pylist()}
    )
    for start, _, _ in site["slices"]:
        graph = slice_graph(workspace, start)
        folder.put(f"slice/{start}-0", {"nodes": [list(node.values()) for node in graph.nodes], "edges": graph.edges})
        for node, degree in Counter(end for a, b, _ in graph.edges for end in (a, b)).items():
            slices_of[graph.nodes[node]["term"]].append((start, degree))
    site["shards"] = {year: _write_sources(workspace, folder, year, documents) for year, documents in site["years"]}

    task = partial(_write_words, workspace, folder, {word: slices_of[word] for word in words}, site["years"])
    findings = [
        finding for own in ticking("report", by_words(task, dict.fromkeys(words, 1), _TASK_WORDS)) for finding in own
    ]
    findings.sort(
        key=lambda row: (bool(row["at_break"]), row["strength"] is None, -(row["strength"] or row["support"]))
    )
    spellings = (
        row for batch in workspace.batches("vocabulary", columns=["form", "term"]) for row in batch.to_pylist()
    )
    known = set(words)
    others = [(row["form"], row["term"]) for row in spellings if row["form"] not in known and row["term"] in known]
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
    for history in histories(workspace, words):
        folder.put(word_file(history["word"]), history | {"slices": slices[history["word"]]})
        findings += _findings(history, years)
    return findings


def _findings(history: Row, years: Sequence[tuple[int, int]]) -> Iterator[Row]:
    def binned(pairs: Sequence[tuple[int, float]]) -> Any:
        span = (years[0][0], years[-1][0] + 1) if years else (0, 1)
        return np.histogram(
            [y for y, _ in pairs], min(_PERIODS, span[1] - span[0]), span, weights=[n for _, n in pairs]
        )[0]

    senses = {sense["id"]: sense for sense in history["senses"]}
    facets = {(facet["sense"], facet["facet"]): facet for facet in history["facets"]}
    for event in history["events"]:
        sense = senses[event["sense"]]
        changing = facets.get((event["sense"], event["facet"]), sense)
        own, read = binned(changing["years"]), binned(history["read"][sense["evidence"]])
        whole = binned(history["totals"][sense["evidence"]])
        if event["type"] == "new_word":  # its share of itself would say nothing
            own, read, whole = whole, binned(years), np.full(len(whole), whole.max())
        line = [
            (round(float(a / b), 2), round(float(n))) if b and n else None
            for a, b, n in zip(own, whole, read, strict=True)
        ]
        yield {name: event[name] for name in _FINDING + _MARKS} | {"terms": event["terms"][:6], "line": line}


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
