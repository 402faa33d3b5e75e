"""The sources of senses, in the order in which a word's history gives them."""

from wsc_spark.engine.workspace.manifest import Manifest
from wsc_spark.senses.model import SenseSource
from wsc_spark.senses.pooled.source import POOLED
from wsc_spark.senses.published.source import PUBLISHED
from wsc_spark.senses.uses.source import TRACED

SOURCES = (PUBLISHED, POOLED, TRACED)


def sources_in(manifest: Manifest) -> list[SenseSource]:
    return [source for source in SOURCES if source.is_in(manifest)]
