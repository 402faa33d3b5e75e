"""S3, Azure and Google Cloud Storage, each on loopback behind a counter of requests."""

import json
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pyarrow as pa
import pytest
from archives import tables, upload
from request_counter import counter_before
from servers import free_port, running, wait_for_port

from wsc_spark.corpus.ingest import folders
from wsc_spark.corpus.ingest.documents import read_documents
from wsc_spark.corpus.ingest.listing import list_sources
from wsc_spark.engine.storage.clients import filesystem_and_path
from wsc_spark.engine.workspace.location import Location
from wsc_spark.engine.workspace.manifest import Manifest
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.engine.workspace.store import Store, results
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.settings import IngestSettings

pytestmark = pytest.mark.slow
AZURE = "abfss://archive@library.dfs.core.windows.net"


@pytest.fixture(scope="session")
def azure(tmp_path_factory):
    port, folder, key = free_port(), tmp_path_factory.mktemp("azure"), "czNjcjN0LWtleQ=="
    options = ["--blobHost", "127.0.0.1", "--blobPort", port, "--skipApiVersionCheck", "--disableTelemetry", "--silent"]
    with pytest.MonkeyPatch.context() as patch, counter_before(port, folder) as counter:
        patch.setenv("AZURITE_ACCOUNTS", f"library:{key}")
        endpoint = f"http://127.0.0.1:{counter.port}/library"
        patch.setenv("AZURE_STORAGE_CONNECTION_STRING", f"AccountName=library;AccountKey={key};BlobEndpoint={endpoint}")
        with running(["azurite-blob", *options], folder / "log", cwd=folder):
            wait_for_port(port)
            filesystem, container = filesystem_and_path(AZURE)
            filesystem.create_dir(container)
            yield counter


@pytest.fixture(scope="session")
def google(tmp_path_factory):
    port, folder = free_port(), tmp_path_factory.mktemp("google")
    command = [Path(sys.executable).with_name("gcp-storage-emulator"), "start", "--host", "127.0.0.1", "--port", port]
    with (
        pytest.MonkeyPatch.context() as patch,
        counter_before(port, folder) as counter,
        running([*command, "--default-bucket", "archive", "--in-memory", "--quiet"], folder / "log", cwd=folder),
    ):
        patch.setenv("STORAGE_EMULATOR_HOST", f"http://127.0.0.1:{counter.port}")
        wait_for_port(port)
        yield counter


@pytest.fixture(params=["s3", "azure", "google"])
def store(request):
    """A new folder, and the counter before its store."""
    root = {"s3": "s3://archive", "azure": AZURE, "google": "gs://archive"}[request.param]
    counter, folder = request.getfixturevalue(request.param), Location.of(root) / request.node.originalname
    folder.entry()  # a client's first request is about the bucket
    return folder, counter


def put(files):
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(Location.replace_content, files, files.values()))


def listed(folder):
    return list(list_sources([folder], Location("/nowhere"), IngestSettings()))


def test_a_run_gives_local_modes_tables_and_takes_a_decision(store, whole, wsc):
    folder, _ = store
    upload(whole[0], folder / "in")
    for status in ("updated", "unchanged"):
        job = ["run", str(folder / "in"), "--out", str(folder / "out"), "--summary", str(folder / "summary.json")]
        subprocess.run([sys.executable, "-m", "wsc_spark", *job], check=True)
        assert json.load((folder / "summary.json").open())["status"] == status
    assert tables(str(folder / "out")) == whole[1]
    assert not any("scratch" in name or name.endswith(".lock") for name in (folder / "out").files())
    assert "Up to date." in wsc("status", folder / "out", "--verify").out
    wsc("decide", folder / "out", "rock", "rename", "s1", "my own name", "--by", "Ann")
    assert "my own name" in wsc("show", folder / "out", "rock").out
    assert "rock" in wsc("concordance", folder / "out", "rock").out


def test_a_file_of_2_megabytes_takes_a_few_requests(store):
    folder, counter = store
    rows = [json.dumps({"year": 1901, "text": random.Random(row).randbytes(500).hex()}) for row in range(2000)]
    put({folder / "1901.jsonl": "\n".join(rows).encode()})
    (source,) = listed(folder)
    with counter.counting() as requests:
        assert len(list(read_documents(source, IngestSettings()))) == 2000
    print(f"{source.size:,} bytes: {len(requests)} requests")
    assert len(requests) <= 5, requests


def test_a_listing_takes_a_request_for_each_level_and_each_thousand_names(store, monkeypatch):
    folder, counter = store
    days = [
        f"sn1/{year}/{month:02}/{day:02}" for year in (1901, 1902) for month in range(1, 11) for day in range(1, 11)
    ]
    pages = [f"{day}/ed-1/seq-{page}/ocr.xml" for day in days for page in range(1, 7)]
    put({folder / page: b"<alto/>" for page in pages})
    with counter.counting() as requests:
        sources = listed(folder)
    print(f"{len(pages):,} pages: {len(requests)} requests")
    assert sorted(source.source for source in sources) == sorted(str(folder / page) for page in pages)
    # Arrow lists Azure a folder at a time.
    assert len(requests) <= (14 if folder.store != "Azure" else 1650), requests

    monkeypatch.setattr(folders, "_TREE_NAMES", 200)  # as for an archive that is too large to hold
    assert sorted(listed(folder)) == sorted(sources)


def test_a_range_of_words_opens_only_the_files_that_have_it(store):
    folder, counter = store
    words, writer = [f"word{number:03}" for number in range(50)], Store(folder, "data")
    written = [
        writer.write("senses", "all", pa.Table.from_pylist([{"word": word}], SCHEMAS["senses"])) for word in words
    ]
    workspace = Workspace(folder, Manifest(stages={"attest": results({"all": "key"}, ["senses"], written)}))
    with counter.counting() as requests:
        assert workspace.between("senses", "word010", "word011")["word"].to_pylist() == ["word010", "word011"]
    assert len(requests) <= 6, requests
