"""A section is one file of `documents`: up to about 12 MB of one year's text.

The stages that go through the archive share out sections, and not years. So a large year fills a cluster, and a task's
memory does not depend on it. Sections are cut by the documents alone, so the cluster's size leaves no trace.
"""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import pyarrow as pa

from wsc_spark.common.sharing import bundles
from wsc_spark.engine.workspace.manifest import Manifest

if TYPE_CHECKING:  # a concordance does without it
    from wsc_spark.engine.workspace.store import Store, Written

TASK_WORDS = 4_000_000
SECTION = "section"  # a column of section ids
_YEAR_SECTIONS = 1_000_000


class DocumentFile(NamedTuple):
    year: int
    number: int  # in its year
    name: str
    words: int  # about

    @property
    def id(self) -> int:
        return int(section_id(self.year, self.number))


def section_id(year: Any, number: Any) -> Any:
    """In the order of the text. It takes arrays too."""
    return year * _YEAR_SECTIONS + number


def year_of_section(id: int) -> int:
    return id // _YEAR_SECTIONS


def document_files(manifest: Manifest, years: Iterable[str | int]) -> Iterator[DocumentFile]:
    for year in years:
        result = manifest.results("ingest")[str(year)]
        names = result.files["documents"]
        words = result.counts.get("words", 0) // max(len(names), 1)
        yield from (DocumentFile(int(year), number, name, words) for number, name in enumerate(names))


def files_by_task(manifest: Manifest, years: Iterable[str | int], cores: int) -> list[list[DocumentFile]]:
    return bundles({file: file.words for file in document_files(manifest, years)}, TASK_WORDS, cores)


def words_by_year(manifest: Manifest) -> dict[str, int]:
    return {year: result.counts["words"] for year, result in manifest.results("ingest").items()}


def write_sections(store: "Store", table: str, batches: Iterable[pa.RecordBatch]) -> Iterator[tuple[int, "Written"]]:
    """A file for each section, with its id. The rows have a column SECTION, and are in its order."""
    return store.write_runs(table, SECTION, batches, year_of_section)
