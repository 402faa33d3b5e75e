"""What the files around a text say of its date: the sheets that list it, and which numbers in its path are no years."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Sequence

from wsc_spark.corpus.ingest.dates.paths import Series
from wsc_spark.corpus.ingest.sheets import FOLDER_NAMES, Row, Sheet


class Clues:
    """For one input file, and all that is packed in it."""

    def __init__(self, name: str, without_serials: str, sheets: Sequence[Sheet]) -> None:
        self._known_paths = {name: without_serials}
        self._sheets = [("", sheet) for sheet in sheets]  # each with the folder that it is about, the nearest first
        self._series: dict[str, Series] = {}

    def add_archive(self, names: Iterable[str], sheets: Iterable[tuple[str, Sheet]]) -> None:
        """An archive's members and sheets, by their whole names."""
        by_folder = defaultdict(set)
        for name in names:
            while name not in self._known_paths and "/" in name:
                name, _, own_name = name.rpartition("/")
                by_folder[name].add(own_name)
        self._series |= {folder: Series(own_names) for folder, own_names in by_folder.items()}
        for name, sheet in sheets:
            folder = posixpath.dirname(name)
            is_apart = posixpath.basename(folder).lower() in FOLDER_NAMES
            self._sheets.append((f"{posixpath.dirname(folder) if is_apart else folder}/", sheet))
        self._sheets.sort(key=lambda about: -len(about[0]))

    def rows(self, name: str) -> list[Row]:
        """Those of the nearest sheet that lists the file."""
        found = (sheet.rows_for(name) for folder, sheet in self._sheets if name.startswith(folder))
        return next(filter(None, found), [])

    def is_listed_as_text(self, name: str) -> bool:
        """Whether a sheet has a text file of this name, in whatever folder."""
        return any(sheet.lists_as_text(name) for _, sheet in self._sheets)

    def without_serials(self, name: str) -> str:
        for known, masked in self._known_paths.items():
            if name == known or known.startswith(f"{name}."):  # it has lost its .gz
                return masked
        folder, _, own_name = name.rpartition("/")
        if not folder:
            return name
        series = self._series.get(folder)
        return f"{self.without_serials(folder)}/{series.without_serials(own_name) if series else own_name}"
