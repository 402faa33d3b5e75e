"""Folders' entries for the walk, with few requests and bounded memory.

An object store has no folders. Listing one costs a request, and so does listing a thousand names at any depth. But
Arrow holds a whole listing in memory, so a tree is listed at once only if it seems small enough.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from wsc_spark.engine.storage.address import GOOGLE
from wsc_spark.engine.workspace.location import Entry, Location

_HELD_ENTRIES = 20_000  # a larger folder on a filesystem is listed again for each pass over it
_HELD_NAMES = 200_000
_TREE_NAMES = 100_000
_NAMES_BY_REQUEST = 1000


class Entries:
    """A folder's entries, for several passes."""

    def __init__(self, folder: Location, held: list[Entry] | None) -> None:
        self._folder, self._held = folder, held

    def __iter__(self) -> Iterator[Entry]:
        return self._folder.entries() if self._held is None else iter(self._held)

    def names(self) -> Iterator[str]:
        return self._folder.names() if self._held is None else (entry.name for entry in self._held)


class Folders:
    def __init__(self) -> None:
        self._tree: dict[Location, list[Entry]] = {}
        self._listed = lru_cache(16)(_list_whole)
        self._names_in = lru_cache(8)(self._few_names)

    def enter(self, folder: Location) -> Entries:
        """For a walk that will go on to all that is below `folder`."""
        if not folder.is_on_object_store:
            first = list(islice(folder.entries(), _HELD_ENTRIES + 1))
            return Entries(folder, first if len(first) <= _HELD_ENTRIES else None)
        if folder not in self._tree and self._is_best_listed_whole(folder):
            self._tree = folder.tree()
        return Entries(folder, self._held(folder))

    def look_in(self, folder: Location, ending: str = "") -> Iterator[Entry]:
        """The entries whose names have this `ending`."""
        if not folder.is_on_object_store or (folder.store == GOOGLE and folder not in self._tree):
            return folder.entries(ending)
        return (entry for entry in self._held(folder) if entry.name.lower().endswith(ending))

    def has(self, address: str) -> bool:
        """It is asked several times for each file, mostly of names that are not there."""
        folder, _, name = address.rpartition("/")
        if name.lower() == "mets.xml" and not self.has(folder):  # which spares a listing of what is no folder
            return False
        names = self._names_in(folder)
        return Location(address).entry() is not None if names is None else name in names

    def _few_names(self, address: str) -> set[str] | None:
        """None if they are too many to hold."""
        folder = Location(address or "/")
        try:
            if folder.is_on_object_store:
                return {entry.name for entry in self.look_in(folder)}
            names = set(islice(folder.names(), _HELD_NAMES + 1))
        except OSError:
            return set()
        return names if len(names) <= _HELD_NAMES else None

    def _held(self, folder: Location) -> list[Entry]:
        return self._tree[folder] if folder in self._tree else self._listed(folder)

    def _is_best_listed_whole(self, folder: Location) -> bool:
        if folder.store == GOOGLE:  # whose folders show in no other way
            return True
        names, folders_below = self._estimate(folder)
        return names <= _TREE_NAMES and folders_below > 1 + names // _NAMES_BY_REQUEST

    def _estimate(self, folder: Location) -> tuple[int, int]:
        """How many names and folders are below, if each folder is like the middle one of its neighbours (Knuth)."""
        entries = self._listed(folder)
        if not (inner := sorted(entry.name for entry in entries if entry.is_folder)):
            return len(entries), 0
        names, folders = self._estimate(folder / inner[len(inner) // 2])
        return len(entries) + len(inner) * names, len(inner) * (1 + folders)


def _list_whole(folder: Location) -> list[Entry]:
    return list(folder.entries())
