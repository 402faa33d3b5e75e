import os
import subprocess
import sys
import threading

import pytest

from wsc_spark.engine.workspace import lease as lease_module
from wsc_spark.engine.workspace.lease import Lease
from wsc_spark.engine.workspace.location import Location
from wsc_spark.errors import BusyError

HOLD = """
import sys, time
from wsc_spark.engine.workspace.lease import Lease, Location
with Lease(Location.of(sys.argv[1]), "first"):
    print(flush=True)
    time.sleep(60)
"""


def test_a_second_writer_is_refused_until_the_first_dies(wsc, tmp_path):
    (tmp_path / "1900.txt").write_text("They sold iron and tin.")
    with subprocess.Popen([sys.executable, "-c", HOLD, tmp_path / "out"], stdout=subprocess.PIPE) as first:
        first.stdout.readline()
        said = wsc("run", tmp_path / "1900.txt", "--out", tmp_path / "out", code=7).err
        assert f"another run is writing to {tmp_path / 'out'}: run first, process {first.pid}" in said
        first.kill()
        os.waitid(os.P_PID, first.pid, os.WEXITED | os.WNOWAIT)  # dead, though its parent has not asked yet
        with Lease(Location.of(tmp_path / "out"), "second"):
            assert [path.name[:6] for path in (tmp_path / "out/locks").iterdir()] == ["second"]
    assert not list((tmp_path / "out/locks").iterdir())


def test_another_machines_lease_is_waited_out_unless_it_is_renewed(tmp_path, monkeypatch):
    monkeypatch.setattr(lease_module, "EXPIRY", 2)
    monkeypatch.setattr(lease_module, "_RENEWAL", 1)
    (tmp_path / "locks").mkdir()
    (theirs := tmp_path / "locks" / "run@far@0123456789ab@1@1.lock").touch()
    (tmp_path / "locks" / "my own.lock").touch()
    threading.Timer(0.5, theirs.touch).start()
    with pytest.raises(BusyError, match="on far"), Lease(Location.of(tmp_path), "second"):
        pass
    theirs.touch()  # and then it dies
    with Lease(Location.of(tmp_path), "second") as lease:
        lease.require()
        next(tmp_path.glob("locks/second*")).unlink()  # as a third would, had this one stood still
        with pytest.raises(BusyError, match="taken over"):
            lease.require()
    assert [path.name for path in (tmp_path / "locks").iterdir()] == ["my own.lock"]
