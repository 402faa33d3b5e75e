"""`wsc report`: write the site."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from wsc_spark.common.grouping import Row
from wsc_spark.comparison.earlier import SenseAtlas
from wsc_spark.comparison.word import Comparison
from wsc_spark.decisions.workspace import DecidedWorkspace
from wsc_spark.engine.processes import map_batches
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.results.citations import Citations
from wsc_spark.results.history import word_histories, words_with_senses
from wsc_spark.results.site.findings import findings_of, rank_of
from wsc_spark.results.site.folder import Folder, word_file
from wsc_spark.results.site.pages import archive_page, overview, run_page
from wsc_spark.results.site.paragraphs import write_paragraphs
from wsc_spark.results.site.related import Related, rankings
from wsc_spark.results.site.skipped import write_skipped
from wsc_spark.results.site.slice_graph import slice_graph
from wsc_spark.results.site.vocabulary import write_vocabulary
from wsc_spark.results.site.word_page import WordPage, spellings_by_word
from wsc_spark.senses.model import Quote

_TASK_WORDS, _TASK_SLICES = 600, 20
Slices = dict[str, list[tuple[int, int]]]  # for each word, the slices whose graphs have it, and its neighbours there


@dataclass(frozen=True, eq=False)
class _Word:
    """With what is read for all words at once, so that a batch gets only its own part of that."""

    name: str
    spellings: list[str]
    slices: list[tuple[int, int]]


@dataclass
class _Gathered:
    """From some words' pages, for the pages that span all words."""

    findings: list[Row] = field(default_factory=list)
    comparisons: list[Comparison] = field(default_factory=list)
    unplaced: list[Quote] = field(default_factory=list)  # quotations that are no rows of `uses`


def write_report(workspace: DecidedWorkspace, path: Path) -> Path:
    """The path of its first page."""
    folder, site, words = Folder(path), overview(workspace), words_with_senses(workspace)
    folder.prepare()
    slices = _write_graphs(workspace, folder, [start for start, _, _ in site["slices"]])
    spellings, atlas = spellings_by_word(workspace), SenseAtlas(workspace) if workspace.manifest.has("tests") else None
    sizes = {_Word(word, spellings[word], slices[word]): 1 for word in words}
    batches = list(map_batches("report", partial(_write_words, workspace, folder, atlas), sizes, _TASK_WORDS))
    comparisons = [comparison for batch in batches for comparison in batch.comparisons]
    rate = workspace.manifest.settings["events"]["false_discovery_rate"]
    folder.put("words", words)
    folder.put("findings", sorted((finding for batch in batches for finding in batch.findings), key=rank_of))
    folder.put("comparisons", list(rankings(comparisons, rate)))
    folder.put("archive", archive_page(workspace))
    folder.put("run", run_page(workspace) | {"skipped": write_skipped(workspace, folder)})
    site["shards"] = write_paragraphs(workspace, folder, [quote for batch in batches for quote in batch.unplaced])
    site["lookup"] = write_vocabulary(workspace, folder, set(words))
    folder.put("site", site | {"tracked": len(words), "has_comparisons": bool(comparisons)})
    return path / "index.html"


def _write_graphs(workspace: Workspace, folder: Folder, starts: list[int]) -> Slices:
    slices: Slices = defaultdict(list)
    task = partial(_write_slices, workspace, folder)
    for some in map_batches("graphs", task, dict.fromkeys(starts, 1), _TASK_SLICES):
        for word, degrees in some.items():
            slices[word] += degrees
    return slices


def _write_slices(workspace: Workspace, folder: Folder, starts: list[int]) -> Slices:
    slices = defaultdict(list)
    for start in starts:
        graph = slice_graph(workspace, start)
        folder.put(f"slice/{start}-0", {"nodes": [list(node.values()) for node in graph.nodes], "edges": graph.edges})
        for node, degree in Counter(end for a, b, _ in graph.edges for end in (a, b)).items():
            slices[graph.nodes[node]["term"]].append((start, degree))
    return slices


def _write_words(workspace: Workspace, folder: Folder, atlas: SenseAtlas | None, words: list[_Word]) -> _Gathered:
    gathered, cite, names = _Gathered(), Citations(workspace), [word.name for word in words]
    histories, documents = (
        list(word_histories(workspace, names, "page")),
        workspace.manifest.by_year("ingest", "documents"),
    )
    related = Related(workspace, names, atlas) if atlas else None
    cite.fetch(quote for history in histories for quote in history.quotes())
    for word, history in zip(words, histories, strict=True):
        page = WordPage(history, cite).data(word.spellings, workspace.manifest)
        gathered.comparisons += related.add_to(page, history) if related else []
        folder.put(word_file(word.name), page | {"slices": word.slices})
        gathered.findings += findings_of(history, dict(documents))
        gathered.unplaced += (quote for quote in history.quotes() if "marked" not in quote)
    return gathered
