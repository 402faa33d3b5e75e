"""A stage that is declared in this file alone gets keys, resuming, `status` and `--dry-run`."""

import json

import pyarrow as pa
import pytest
from archives import STONE, write_archive, write_year

from wsc_spark.engine.stage import STAGES, Stage, add_stages
from wsc_spark.engine.workspace.store import results
from wsc_spark.engine.workspace.tables import INT, SCHEMAS, STAGE_ORDER, TABLES, Table


class LongestLists:
    """The most terms that a list has in each year."""

    def __init__(self):
        self.made, self.fails_at = [], None

    def stage(self, version):
        return Stage(
            name="longest",
            version=version,
            make=self.make,
            reads=["extract"],
            part="year",
            uses_spark=False,
            tables={"longest": Table({"year": INT, "terms": INT})},
        )

    def make(self, work, keys):
        for year, key in keys.items():
            if year == self.fails_at:
                raise KeyboardInterrupt
            self.made.append(year)
            most = max(len(row["terms"]) for row in work.workspace.only(year).rows("lists"))
            rows = pa.table({"year": [int(year)], "terms": [most]}, SCHEMAS["longest"])
            yield results({year: key}, ["longest"], [work.store.write("longest", year, rows)])


@pytest.fixture
def longest():
    yield LongestLists()
    del STAGES["longest"], TABLES["longest"], SCHEMAS["longest"]
    STAGE_ORDER.remove("longest")


def test_a_new_stage(wsc, spark, tmp_path, longest):
    out = tmp_path / "out"
    command = ["run", write_archive(tmp_path / "in"), "--out", out]

    def due():
        return json.loads(wsc(*command, "--dry-run", "--format", "json").out)["stages"]

    wsc(*command)
    add_stages(longest.stage(version=1))
    assert "Stale: longest" in wsc("status", out).out
    assert list(due()) == ["longest"]

    longest.fails_at = "1902"
    wsc(*command, code=130)
    assert due()["longest"]["parts"] == ["1902", "1903", "1906"]
    longest.fails_at = None
    wsc(*command)
    assert longest.made == ["1900", "1901", "1902", "1903", "1906"]
    assert "Up to date." in wsc("status", out).out

    write_year(tmp_path / "in", 1907, STONE + "They sell iron, copper, zinc and silver.")
    wsc(*command)
    assert longest.made[5:] == ["1907"]
    assert [row["terms"] for row in wsc.table(out, "longest")] == [3, 3, 3, 3, 3, 4]

    STAGES["longest"] = longest.stage(version=2)
    assert due()["longest"]["why"] == ["this release makes it differently"]
