"""Metadata sheets: tables with a row for each of the text files near them, which gives its date."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from wsc_spark.corpus.fields import FIELDS
from wsc_spark.corpus.ingest.dates.column import Column
from wsc_spark.corpus.ingest.files import File
from wsc_spark.corpus.ingest.readers import TABLE_READERS, plain_text, suffix, table_records
from wsc_spark.corpus.ingest.records import Columns, Problem, Record, cell_text
from wsc_spark.corpus.ingest.side_files import is_named_as_side_file
from wsc_spark.settings import IngestSettings

# Each in the order of preference. The first is whatever the settings call it.
_FILE_COLUMNS = (
    *("filename", "file", "file_name", "filepath", "file_path", "path", "text_file", "textfile", "file_id", "fileid"),
    *("text", "articletext", "text_id", "textid", "doc_id", "document", "document_id", "identifier", "id", "name"),
)
_DATE_COLUMNS = (
    *("first_edition", "publication_date", "date_published", "date_of_publication", "pub_date", "pubdate"),
    *("publication_year", "year_published", "year_of_publication", "pub_year", "published", "date", "year"),
)
_NO_DATE = ("", "-", "?", "na", "n/a", "#n/a", "nan", "null", "none", "n.d.", "unknown", "undated")
_EXTENSIONS = r"txt|text|xml|pdf|docx?|x?html?|epub|hocr|conllu|vrt|vert|jpe?g|png|tiff?"
_FILE_NAME = re.compile(rf"[^\n]{{1,500}}\.(?:{_EXTENSIONS})(?:\.gz|\.zst)?", re.IGNORECASE)
_EXTENSION = re.compile(rf"(?:\.(?:{_EXTENSIONS}|gz|bz2|xz|zst))+$")
_ARCHIVES = (".zip", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz", ".tar.zst", ".tzst")
_SAMPLE_ROWS = 20
_MOST_TABLES = 20  # a folder with more is a corpus of tables, and only one that is named as a sheet is looked at
FOLDER_NAMES = ("meta", "metadata")  # a sheet in such a folder is about what lies beside the folder


@dataclass(frozen=True)
class Row:
    sheet: str
    path: tuple[str, ...]  # as the sheet gives it, in lower case and with no extension
    values: dict[str, str]  # `date`, and FIELDS
    fields: dict[str, object]  # its other columns
    date_column: Column


def is_file_name(text: str) -> bool:
    """Whether a cell holds a file's name or path, and no text. A name may have spaces, but not as many as prose."""
    return bool(len(text) < 510 and _FILE_NAME.fullmatch(text)) and text.rpartition("/")[2].count(" ") < 6


def is_table_name(name: str) -> bool:
    return suffix(name) in TABLE_READERS


def candidates(names: Iterable[str]) -> list[str]:
    """Those of a folder's files that are worth opening to see whether they are sheets."""
    tables, named_as_sheets = list[str](), list[str]()
    for name in names:
        is_table = is_table_name(name)
        if is_table and len(tables) <= _MOST_TABLES:
            tables.append(name)
        could_be_table = is_table or suffix(name) in plain_text.SUFFIXES
        if could_be_table and is_named_as_side_file(name) and len(named_as_sheets) <= _MOST_TABLES:
            named_as_sheets.append(name)
    return sorted({name for found in (tables, named_as_sheets) if len(found) <= _MOST_TABLES for name in found})


def file_column(file: File, settings: IngestSettings) -> str | None:
    """The column in which a table names files. None if it is no sheet, as one that holds its own text is not."""
    first_rows = [row.values for row in islice(_records(file, settings), _SAMPLE_ROWS)]
    cells = {name: list(filter(None, (cell_text(row.get(name)) for row in first_rows))) for name in _FILE_COLUMNS}
    cells = {name: column for name, column in cells.items() if column}
    with_names = [name for name, column in cells.items() if all(map(is_file_name, column))]
    if "text" in cells and "text" not in with_names:
        return None
    return next(iter(with_names or cells), None)


class Sheet:
    def __init__(self, file: File, settings: IngestSettings) -> None:
        self.name = posixpath.basename(file.name)
        self._rows: dict[str, list[Row]] = defaultdict(list)  # by the last part of their path
        self._text_files: set[str] = set()  # by the same
        key = file_column(file, settings)
        records = [record.values for record in _records(file, settings)] if key else []
        dates = [_date_in(row, settings) for row in records]
        date_column = Column.of(dates)
        self._names_files = any(is_file_name(cell_text(row.get(str(key)))) for row in records[:_SAMPLE_ROWS])
        for row, date in zip(records, dates, strict=True):
            row.setdefault("newspaper", row.get("newspaper_title"))
            values = {"date": date} | {name: row[name] for name in FIELDS if isinstance(row.get(name), str)}
            others = {name: row[name] for name in _FILE_COLUMNS if name in row and name != key} | row["fields"]
            if path := _parts(name := cell_text(row.get(str(key)))):
                if suffix(name) in (*plain_text.SUFFIXES, ".xml"):
                    self._text_files.add(path[-1])
                self._rows[path[-1]].append(Row(self.name, path, values, others, date_column))

    def rows_for(self, name: str) -> list[Row]:
        """The rows whose path agrees best with a file's. `a/1.txt` is no row of `b/1.txt`."""
        path = _parts(name)
        rows = self._rows.get(path[-1], []) if path else []
        agreeing = [(_shared_ending(row.path, path), row) for row in rows]
        best = max((shared for shared, _ in agreeing), default=0)
        # A path from another machine's root shares only its last folders with ours.
        return [
            row
            for shared, row in agreeing
            if shared == best and (shared > 1 or row.path[0] == "" or len(row.path) == 1)
        ]

    def lists_as_text(self, name: str) -> bool:
        """Whether some row is for a text or XML file of this name, in any folder."""
        return any(stem in self._text_files for stem in _parts(name)[-1:])

    def report(self, names: Iterable[str]) -> list[Problem]:
        """What there is to say of the sheet, given the files that it is about. Nothing, if it lists none of them."""
        found: set[int] = set()
        has_archives = False
        for name in names:
            found.update(map(id, self.rows_for(name)))
            has_archives |= name.lower().endswith(_ARCHIVES)
        is_surely_a_sheet = self._names_files or is_named_as_side_file(self.name)
        if not found and not (has_archives and is_surely_a_sheet):
            return []
        problems = [Problem(None, "a metadata sheet, which dates the files that it lists", bad=False, rows=0)]
        missing = ["/".join(row.path) for rows in self._rows.values() for row in rows if id(row) not in found]
        if missing and not has_archives:  # which may hold them
            problems.append(
                Problem(f"such as {missing[0]}", "it lists files that the input lacks", bad=False, rows=len(missing))
            )
        return problems


def _records(file: File, settings: IngestSettings) -> Iterator[Record]:
    """A row that cannot be read dates nothing, so its file is reported as undated."""
    names = {name: getattr(settings, f"{name}_column") for name in ("text", "date", *FIELDS)}
    required = (_FILE_COLUMNS, _DATE_COLUMNS)
    columns = Columns(required, (*FIELDS, "newspaper_title"), names | {"filename": settings.file_column})
    for number, item in enumerate(table_records(file, columns, settings)):
        if isinstance(item, Record):
            yield item
        elif number == 0:
            return


def _date_in(row: Mapping[str, object], settings: IngestSettings) -> str:
    """Beside a date of publication, a plain `date` is that of something else, unless it only adds the day."""
    cells = {name: cell for name in _DATE_COLUMNS if (cell := cell_text(row.get(name))).lower() not in _NO_DATE}
    preferred = "" if settings.date_column != "date" else next(iter(cells.values()), "")
    return cells["date"] if "date" in cells and preferred in cells["date"] else preferred


def _parts(path: str) -> tuple[str, ...]:
    """An absolute path's first part is empty."""
    path = re.sub(r"^[a-z]:", "", path.lower().replace("\\", "/"))
    parts = (part for part in _EXTENSION.sub("", path).split("/") if part not in (".", ".."))
    # A spreadsheet drops the zeros of 007.
    return tuple(part.lstrip("0") or "0" if part.isdecimal() else part for part in parts) if path else ()


def _shared_ending(first: Sequence[str], second: Sequence[str]) -> int:
    pairs = zip(reversed(first), reversed(second), strict=False)
    return next((count for count, (a, b) in enumerate(pairs) if a != b), min(len(first), len(second)))
