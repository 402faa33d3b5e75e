"""Find single documents in a workspace, and what fields its documents have. It holds one section at a time."""

import difflib
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsc_spark.common.arrays import Flags, Ints
from wsc_spark.common.grouping import Row, count_values
from wsc_spark.common.progress import listed
from wsc_spark.common.words import as_term
from wsc_spark.corpus.fields import FIELDS
from wsc_spark.engine.workspace.location import Location
from wsc_spark.engine.workspace.reader import Workspace, file_batches, select_columns
from wsc_spark.engine.workspace.seeking import rows_at
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.errors import UsageError

DETAILS = ["id", "key", "date", "year", *FIELDS, "fields"]  # all that a citation needs
_SUGGESTED = 8
_OWN_COLUMNS = ("id", "date", *FIELDS)


def years_of(workspace: Workspace) -> list[int]:
    return sorted(workspace.manifest.by_year("ingest", "documents"))


def files_of(workspace: Workspace, year: int) -> list[str]:
    made = workspace.manifest.results("ingest").get(str(year))
    return made.files["documents"] if made else []


def columns_of(root: Location, file: str, columns: Sequence[str]) -> pa.Table:
    schema = select_columns(SCHEMAS["documents"], columns)
    return pa.Table.from_batches(file_batches(root, [file], schema), schema)


def documents_at(root: Location, file: str, rows: Ints, columns: Sequence[str]) -> Iterator[Row]:
    """By their places in the file, which are in order."""
    for found in rows_at(root, file, select_columns(SCHEMAS["documents"], columns), rows):
        yield from found.to_pylist()


def documents_named(workspace: Workspace, year: int, ids: Collection[str], columns: Sequence[str]) -> Iterator[Row]:
    """Those of a year that have these ids. An id may repeat."""
    wanted = pa.array(list(ids), pa.string())
    for file in files_of(workspace, year) if ids else ():
        rows = pc.indices_nonzero(pc.is_in(field_of(workspace.root, file, "id"), wanted)).to_numpy()
        yield from documents_at(workspace.root, file, rows.astype(np.int64), columns)


def field_of(root: Location, file: str, name: str) -> pa.ChunkedArray:
    """Its value in each of a file's documents, or null."""
    if name in _OWN_COLUMNS:
        return columns_of(root, file, [name])[name]
    return pc.map_lookup(columns_of(root, file, ["fields"])["fields"], name, "first")


def are_selected(root: Location, file: str, where: Mapping[str, Collection[str]]) -> Flags:
    """For each of a file's documents, whether every field has one of its wanted values, in any letter case."""
    selected = []
    for name, wanted in where.items():
        values, terms = field_of(root, file, name), set(map(as_term, wanted))
        matching = [value for value in values.unique().drop_null().to_pylist() if as_term(value) in terms]
        selected.append(pc.is_in(values, pa.array(matching, pa.string())).to_numpy())
    flags: Flags = np.all(selected, axis=0)
    return flags


def field_values(workspace: Workspace, name: str) -> Counter[str]:
    """The number of documents with each value. A field that no document has is refused."""
    counts = Counter[str]()
    for file in workspace.manifest.files("documents"):
        counts.update(count_values(field_of(workspace.root, file, name).drop_null()))
    if not counts:
        names = field_names(workspace)
        has = f"Their fields are {', '.join(names)}." if names else "They have none but their ids and dates."
        raise UsageError(f"no document of {workspace.root} has the field {name}. {has}")
    return counts


def known_values(workspace: Workspace, name: str, typed: Sequence[str]) -> list[str]:
    """As the documents spell them; or all, the commonest first, if none is `typed`. An unknown one is refused."""
    values = [value for value, _ in field_values(workspace, name).most_common()]
    known = {as_term(value): value for value in reversed(values)}
    for value in typed:
        if as_term(value) not in known:
            near = difflib.get_close_matches(value, values) or values
            raise UsageError(f"no document has the {name} {value!r}. Some have {listed(near, _SUGGESTED)}.")
    return list(dict.fromkeys(known[as_term(value)] for value in typed or values))


def field_names(workspace: Workspace) -> list[str]:
    names: set[str] = set()
    for batch in workspace.batches("documents", columns=[*FIELDS, "fields"]):
        names.update(name for name in FIELDS if batch[name].null_count < len(batch))
        names.update(batch["fields"].keys.unique().to_pylist())
    return sorted(names)
