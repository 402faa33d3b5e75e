"""The sources of senses, in the order in which a word's history gives them."""

from wsc_spark.engine.workspace.manifest import Manifest
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.senses.format_1.listed import LISTED
from wsc_spark.senses.format_1.traced import TRACED
from wsc_spark.senses.model import SenseSource
from wsc_spark.senses.published.source import PUBLISHED
from wsc_spark.senses.uses.source import USES

SOURCES = (PUBLISHED, USES, LISTED, TRACED)


def spellings_in(workspace: Workspace) -> dict[str, str]:
    """The word that each spelling counts as."""
    return {
        form: word for source in sources_in(workspace.manifest) for form, word in source.spellings(workspace).items()
    }


def sources_in(manifest: Manifest) -> list[SenseSource]:
    return [source for source in SOURCES if source.is_in(manifest)]
