"""The data of the archive's page and of the run's."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from posixpath import basename

from wsc_spark.common.grouping import Row
from wsc_spark.corpus.citation import archive_name, credit
from wsc_spark.decisions.file import plain
from wsc_spark.decisions.workspace import DecidedWorkspace
from wsc_spark.engine.workspace.manifest import fingerprint
from wsc_spark.engine.workspace.notes import calibration_file, read_note
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.errors import SetupError
from wsc_spark.graphs.clusters.quality import cluster_quality
from wsc_spark.graphs.edges.slices import years_by_slice
from wsc_spark.language import language
from wsc_spark.pipeline.stages import stale_years
from wsc_spark.results.site.methods import methods
from wsc_spark.results.site.references import cited_in
from wsc_spark.results.terms import TERMS
from wsc_spark.results.text.quality import poor_years
from wsc_spark.results.text.summary import why_empty
from wsc_spark.senses.format_1.listed import LISTED

_RATED_CLUSTERS = 60  # of each slice; rating them all would take longer than all the rest


def overview(workspace: DecidedWorkspace, word: str | None = None) -> Row:
    """What every page needs. A site may be published, so it has inputs' names and not their addresses."""
    manifest = workspace.manifest
    slices = years_by_slice(manifest) if manifest.results("graph") else {}
    return {
        "name": archive_name(manifest),
        "id": fingerprint(workspace.root.address),  # under which a browser keeps new decisions
        "credit": f"Source: {credit(manifest)}",
        "terms": TERMS,
        "can_decide": manifest.has("tests"),
        "decisions": [ruling._asdict() | {"decision": plain(ruling.decision)} for ruling in workspace.rulings(word)],
        "version": manifest.number,
        "written": manifest.written,
        "years": list(manifest.by_year("ingest", "documents").items()),
        "words": manifest.total("ingest", "words"),
        "slices": [(start, years[0], years[-1]) for start, years in slices.items()],
        "breaks": list(workspace.rows("breaks")),
        "counted": "documents" if LISTED.is_in(manifest) else "lists",
        "why_empty": why_empty(workspace) if "track" in manifest.stages else "Only `wsc run` examines every word.",
        "stale": bool({"extract", "trace"} & manifest.stages.keys() and stale_years(manifest)),
    }


def archive_page(workspace: Workspace) -> Row:
    words, slices = workspace.manifest.by_year("ingest", "words"), list(workspace.rows("slices"))
    years = [row | {"words": words.get(row["year"])} for row in workspace.rows("years")]
    with suppress(SetupError):  # the reader may have neither WordNet nor a network
        nouns, taxonomy = language().lexicon().nouns, language().load("taxonomy")
        rated = {row["slice"]: row for row in cluster_quality(_some_clusters(workspace), nouns, taxonomy, 0)["slices"]}
        slices = [
            row | {name: rated.get(row["slice"], {}).get(name) for name in ("precision", "random")} for row in slices
        ]
    return {
        "years": years,
        "slices": slices,
        "poor": [year["year"] for year, _ in poor_years(years)],
        "rated": _RATED_CLUSTERS,
    }


def run_page(workspace: DecidedWorkspace) -> Row:
    manifest = workspace.manifest
    trace = manifest.trace | manifest.settings.get("trace", {})
    trace |= {"model": basename(trace["model"])} if trace.get("model", "").startswith("/") else {}
    return {
        "preset": manifest.preset,
        "settings": manifest.settings | ({"trace": trace} if trace else {}),
        "versions": {"wsc-spark": manifest.release} | manifest.software | manifest.resources,
        "calibration": read_note(calibration_file(workspace.root, manifest)),
        "methods": (paragraph := " ".join(methods(workspace, trace))),
        "references": cited_in(paragraph),
    }


def _some_clusters(workspace: Workspace) -> Iterator[Row]:
    """A slice's clusters are in the order of a hash, so its first are a fair sample."""
    seen = Counter[int]()
    for cluster in workspace.rows("clusters"):
        seen[cluster["slice"]] += 1
        if seen[cluster["slice"]] <= _RATED_CLUSTERS:
            yield cluster
