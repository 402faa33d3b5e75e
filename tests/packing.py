"""Files by their names, packed as users deliver them."""

import io
import random
import tarfile
import zipfile


def encoded(content):
    return content if isinstance(content, bytes) else content.encode()


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(files, seed=0):
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w") as archive:
        for name in random.Random(seed).sample(sorted(files), len(files)):
            member = tarfile.TarInfo(f"./{name}")
            member.size = len(encoded(files[name]))
            archive.addfile(member, io.BytesIO(encoded(files[name])))
    return buffer.getvalue()
