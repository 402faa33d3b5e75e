import io
import random

import pytest

from wsc_spark.engine.storage import remote_file
from wsc_spark.engine.storage.remote_file import RemoteFile


class Handle:
    def __init__(self, content):
        self.content, self.fetched = content, []

    def size(self):
        return len(self.content)

    def read_at(self, count, offset):
        self.fetched.append(count)
        return self.content[offset : offset + count]


@pytest.mark.parametrize("seed", range(20))
def test_it_reads_as_a_local_file_does(monkeypatch, seed):
    chance = random.Random(seed)
    monkeypatch.setattr(remote_file, "_FIRST_FETCH", chance.randrange(1, 5000))
    monkeypatch.setattr(remote_file, "_LARGEST_FETCH", chance.randrange(1000, 20_000))
    content = chance.randbytes(chance.choice([0, 1, 90_000]))
    remote, local = RemoteFile(lambda: Handle(content)).open(), io.BytesIO(content)
    for _ in range(50):
        place = chance.choice([(0, 1), (chance.randint(0, len(content) + 9), 0), (-chance.randint(0, len(content)), 2)])
        count = chance.choice([-1, 0, 1, 700, 30_000])
        assert (remote.seek(*place), remote.read(count)) == (local.seek(*place), local.read(count))


def test_small_reads_make_few_requests_and_a_second_pass_none():
    handle = Handle(bytes(2_000_000))
    file = RemoteFile(lambda: handle)
    for _ in range(2):
        with file.open() as stream:
            assert sum(map(len, iter(lambda: stream.read(100), b""))) == 2_000_000
    assert len(handle.fetched) == 3 and sum(handle.fetched) == 2_000_000


def test_a_look_at_a_large_file_fetches_little():
    handle = Handle(bytes(50_000_000))
    with RemoteFile(lambda: handle).open() as stream:
        stream.seek(-8, io.SEEK_END)
        stream.read(8)
        stream.seek(-60_000, io.SEEK_END)
        stream.read(60_000)
    assert handle.fetched == [256 << 10]
