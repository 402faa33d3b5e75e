"""A paragraph that says how a workspace's results were made, for a paper's methods section."""

from collections.abc import Iterator, Mapping
from typing import Any

from wsc_spark.common.progress import counted
from wsc_spark.engine.workspace.manifest import Manifest
from wsc_spark.events.model import is_tested
from wsc_spark.language import ENCODER
from wsc_spark.senses.format_1.listed import LISTED
from wsc_spark.senses.format_1.traced import TRACED
from wsc_spark.senses.published.source import PUBLISHED
from wsc_spark.senses.sources import sources_in
from wsc_spark.senses.uses.source import USES


def methods(manifest: Manifest, trace: Mapping[str, Any]) -> Iterator[str]:
    settings, years = manifest.settings, list(manifest.results("ingest"))
    text = "clusters made by another tool"
    if years:
        documents, words = (counted(manifest.total("ingest", f"{noun}s"), noun) for noun in ("document", "word"))
        text = f"{documents} ({words}, {years[0]} to {years[-1]})"
    yield f"We analysed {text} with wsc-spark {manifest.release}, which builds on Tahmasebi, Niklas, Theuerkauf and"
    yield "Risse (2010) and Tahmasebi and Risse (2017)."
    if years:
        yield f"Words divided at line ends were joined{', and OCR errors were repaired' * settings['ocr']['repair']}."
    if "extract" in manifest.stages:
        yield f"We extracted {counted(manifest.total('extract', 'lists'), 'list')} of coordinated nouns."
    if LISTED.is_in(manifest):
        sift = settings["sift"]
        if left_out := ["names"] * (sift["names"] == "drop") + ["reprinted passages"] * (sift["reprints"] == "once"):
            yield f"{' and '.join(left_out).capitalize()} were left out."
        yield "A word's senses were found without regard to dates, by clustering the nouns listed with it."
    elif PUBLISHED.is_in(manifest):
        clusters = f"Clusters of each slice's co-occurrence graph (curvature {settings['cluster']['min_curvature']})"
        yield f"{clusters if years else 'The clusters'} were merged into units and paths."
        yield "Changes were read off those, and were not tested statistically."
    if TRACED.is_in(manifest):
        yield f"For {', '.join(trace['words'])}, a sample of up to about {trace['max_uses']:,} uses, spread over the"
        yield f"years, was encoded with {trace['model']} and clustered into senses without regard to dates."
    if USES.is_in(manifest):
        words = counted(manifest.total("pool", "screen"), "word")
        yield f"We examined {words}, leaving out names, parts of compounds, garbled text and reprinted passages."
        yield f"Samples of their uses, spread over the years, were encoded with a model made from {ENCODER}"
        yield "and taught on SemCor, WordNet, FrameNet and model-written examples. They were clustered into senses"
        yield "without regard to dates. Larger samples were read, and tested, of the words whose neighbours"
        yield f"changed most{''.join(f', and of {word}' for word in trace.get('words', ()))}."
    if any(is_tested(source.evidence) for source in sources_in(manifest)):
        yield "Each such sense's share of the word's documents was searched for steps, which were tested with Fisher's"
        yield "exact test" + " and against the variation between years" * USES.is_in(manifest) + ","
        yield "corrected for the years tried, at a false discovery rate of"
        yield f"{settings['events']['false_discovery_rate']:g} (Benjamini and Hochberg)."
    yield "The findings are changes in this archive, and may be changes of topic."
