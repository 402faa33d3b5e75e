"""A test set: words with the class and date of a known change, and cue terms that show the sense."""

from dataclasses import dataclass

from wsc_spark.common.words import as_term
from wsc_spark.corpus.ingest.cluster_tables import cell_items
from wsc_spark.corpus.ingest.dates.written import parse_year
from wsc_spark.corpus.ingest.files import File
from wsc_spark.corpus.ingest.readers import table_records
from wsc_spark.corpus.ingest.records import Columns, Problem, Record
from wsc_spark.engine.workspace.location import Location
from wsc_spark.errors import InputError
from wsc_spark.settings import IngestSettings

CHANGES = ("new_word", "new_unrelated", "new_related", "broadening", "narrowing", "loss")
CLASSES = (*CHANGES, "existing", "stable")
# The second names, and these classes, are those of Tahmasebi and Risse's own test set.
_WORD, _CLASS, _YEAR = ("word", "term"), ("class", "change_type"), ("year", "t_di")
_ALIASES = {
    "broadened_sense": "broadening",
    "new_sense": "new_unrelated",
    "new_related_sense": "new_related",
    "existing_sense": "existing",
    "existing_sense_no_evo_word": "stable",
}


@dataclass(frozen=True)
class Case:
    word: str
    kind: str
    year: int | None
    cues: frozenset[str]


def read_test_set(location: Location) -> list[Case]:
    if not location.entry():
        raise InputError(f"{location}: there is no such file.")
    cases, faults = [], []
    columns = Columns((_WORD, _CLASS, ("cues",)), _YEAR)
    for record in table_records(File.at(location, location.address, IngestSettings()), columns, IngestSettings()):
        try:
            if isinstance(record, Problem):
                raise ValueError(record.reason)
            cases.append(_case(record))
        except ValueError as error:
            faults.append(f"{', '.join(filter(None, (location.address, record.place)))}: {error}")
    if faults or not cases:
        raise InputError("\n".join(faults[:20]) or f"{location}: the test set has no rows.")
    return cases


def _case(record: Record) -> Case:
    word, kind, year = (
        as_term(str(next((record.values[name] for name in names if name in record.values), None) or ""))
        for names in (_WORD, _CLASS, _YEAR)
    )
    kind = "_".join(kind.replace("-", " ").split())
    cues = frozenset(as_term(str(cue)) for cue in cell_items(record.values["cues"])) - {""}
    if not word or not cues:
        raise ValueError(f"it has no {'cues' if word else 'word'}")
    if (kind := _ALIASES.get(kind, kind)) not in CLASSES:
        raise ValueError(f"its class {kind!r} is not one of {', '.join(CLASSES)}")
    return Case(word, kind, parse_year(year) if year else None, cues)
