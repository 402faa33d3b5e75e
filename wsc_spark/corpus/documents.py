"""Share the files of `documents` among the tasks of a stage that reads them."""

from collections.abc import Iterable

from wsc_spark.common.sharing import bundles
from wsc_spark.engine.workspace.manifest import Manifest

TASK_WORDS = 4_000_000


def document_files(manifest: Manifest, years: Iterable[str], cores: int) -> list[list[str]]:
    """The files of these years, for each task."""
    sizes: dict[str, int] = {}
    for result in (manifest.results("ingest")[year] for year in years):
        files = result.files["documents"]
        sizes |= dict.fromkeys(files, result.counts["words"] // len(files))
    return bundles(sizes, TASK_WORDS, cores)


def words_by_year(manifest: Manifest) -> dict[str, int]:
    return {year: result.counts["words"] for year, result in manifest.results("ingest").items()}
