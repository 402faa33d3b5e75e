import pytest
from archives import tables, write_yearly_archive

from wsc_spark.cli import main


@pytest.fixture(scope="session")
def whole(spark, tmp_path_factory):
    """An archive, and the tables of a clean run on it in local mode."""
    folder = tmp_path_factory.mktemp("whole")
    assert main(["run", str(write_yearly_archive(folder / "in")), "--out", str(folder / "out")]) == 0
    return folder / "in", tables(folder / "out")
