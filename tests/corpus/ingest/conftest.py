import gzip

import pyarrow as pa
import pytest
from packing import encoded, tarred, zipped

from wsc_spark.corpus.ingest.listing import list_sources
from wsc_spark.corpus.ingest.year import RECORDS, read_records, year_of
from wsc_spark.corpus.ocr.edits import apply_edits
from wsc_spark.corpus.ocr.hyphens import divisions
from wsc_spark.engine.workspace.location import Location
from wsc_spark.settings import IngestSettings, Settings


class Read:
    """What the ingest stage makes of some inputs, without Spark."""

    def __init__(self, inputs, lexicon, settings):
        sources = list_sources(list(map(Location.of, inputs)), Location("/nowhere"), settings)
        files, addresses = [source._asdict() for source in sources], frozenset(map(str, inputs))
        rows = list(read_records(files, {}, addresses, Settings(ingest=settings)))
        self._records = [row for row in rows if "reason" not in row]
        self.documents = [type("Document", (), row) for row in self._records]
        problems = [row for row in rows if "reason" in row]
        self.bad = [f"{row['place']}: {row['reason']}" for row in problems if row["bad"]]
        self.harmless = [f"{row['place']}: {row['reason']}" for row in problems if not row["bad"]]
        self.texts = sorted((d.date, apply_edits(d.text, divisions(d.text, lexicon))[0]) for d in self.documents)

    def without_copies(self):
        """The ids of those that are kept, if all are of one year."""
        records = pa.Table.from_pylist(self._records, RECORDS)
        return sorted(records["id"].take(year_of(records).order).to_pylist())


@pytest.fixture
def read(tmp_path, lexicon):
    def read(files, inputs=("",), **settings):
        for name, content in files.items():
            (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "in" / name).write_bytes(encoded(content))
        return Read([tmp_path / "in" / name for name in inputs], lexicon, IngestSettings(**settings))

    return read


@pytest.fixture(params=["loose", "zip", "tar"])
def delivered(request, read):
    """As `read`, once for each way of delivering the same files."""
    pack = {
        "loose": lambda files: files,
        "zip": lambda files: {"a.zip": zipped(files)},
        "tar": lambda files: {"a.tgz": gzip.compress(tarred(files))},
    }[request.param]
    return lambda files, **settings: read(pack(files), **settings)
