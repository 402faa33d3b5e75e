"""Names, spellings and reprints: what keeps a list from being evidence of a sense.

Each function takes any lists, or the sums of what another made of them.
"""

from collections.abc import Mapping
from zlib import crc32

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsc_spark.common.arrays import Flags, Ints, bounds_of, changes, distinct_pairs
from wsc_spark.common.grouping import sort_rows, sum_by
from wsc_spark.common.sharing import YEARS
from wsc_spark.common.tokens import Forms
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.language import Lexicon, usual_spellings
from wsc_spark.settings import SiftSettings

LISTINGS = pa.schema({"form": pa.string()} | dict.fromkeys(("lists", "cased", "capitals"), pa.int64()))
PRINTINGS = pa.schema({"passage": pa.int64(), "file": pa.int64(), "row": pa.int64()})
_COMMON = 20  # SemCor uses of a noun that no one capitalises without reason
_CAPITALISING = 0.3  # the share of such nouns in capitals that marks a year's printers as capitalising all nouns
_NAME = 0.8  # the share of a name's listings that are in capitals
_ADJECTIVE = 2  # how many times oftener SemCor has a form as an adjective than as a noun, for it to count as one
_UNKNOWN = -1  # in place of whether a term is in capitals


def cases_of_common_nouns(lists: pa.Table, lexicon: Lexicon) -> Ints:
    """(2, YEARS): how often they are listed where their case tells something, and how often then in capitals."""
    owners, forms, capital = _flatten_lists(lists, np.zeros(YEARS, bool))
    years = lists["year"].to_numpy()[owners]
    telling = forms.each(lambda form: lexicon.nouns.get(form, 0) >= _COMMON) & (capital != _UNKNOWN)
    return np.array([np.bincount(years[chosen], minlength=YEARS) for chosen in (telling, telling & (capital > 0))])


def capitalising_years(cases: Ints) -> Flags:
    """(YEARS,): whether its printers capitalise every noun, as they did until 1750."""
    flags: Flags = cases[1] > _CAPITALISING * cases[0]
    return flags


def listings(lists: pa.Table, capitalising: Flags) -> pa.Table:
    """How often each form is listed, how often where its case tells something, and how often then in capitals."""
    _, forms, capital = _flatten_lists(lists, capitalising)
    size = len(forms.forms)
    everywhere = np.bincount(forms.ids, minlength=size)
    cased = np.bincount(forms.ids[capital != _UNKNOWN], minlength=size)
    in_capitals = np.bincount(forms.ids[capital > 0], minlength=size)
    return pa.table([forms.forms, everywhere, cased, in_capitals], LISTINGS)


def recurring(counted: pa.Table) -> pa.Table:
    """A form listed once says nothing of any sense, and OCR makes millions."""
    sums = sum_by(counted, ["form"], "lists", "cased", "capitals")
    return sums.filter(pc.greater(sums["lists"], 1))


def vocabulary(forms: pa.Table, lexicon: Lexicon, groups: Mapping[str, str], settings: SiftSettings) -> pa.Table:
    """Each recurring `form`, the `term` that it counts as, and its `kind`: noun, name or adjective."""

    def kind(form: str, cased: int, capitals: int) -> str:
        if capitals >= _NAME * cased if cased else form not in lexicon.nouns and "." in form:
            return "name"
        return "adjective" if lexicon.adjectives.get(form, 0) > _ADJECTIVE * lexicon.nouns.get(form, 0) else "noun"

    found = sort_rows(forms, "form").to_pydict()
    counts = dict(zip(found["form"], found["lists"], strict=True))
    usual = usual_spellings(counts, lexicon.nouns, groups) if settings.spellings == "merge" else {}
    terms, kinds = map(usual.get, counts, counts), map(kind, counts, found["cased"], found["capitals"])
    return pa.table([found["form"], list(terms), list(kinds), found["lists"]], SCHEMAS["vocabulary"])


def printings(lists: pa.Table, file: int, max_terms: int) -> pa.Table:
    """Files are numbered in the order of the text."""
    rows = _usable(lists, max_terms)
    return pa.table([lists["passage"].take(rows), np.full(len(rows), file), rows], PRINTINGS)


def reprints(printed: pa.Table) -> pa.Table:
    """The printings of a passage after its first.

    >>> reprints(pa.table({"passage": [7, 7, 8], "file": [5, 1, 5], "row": [0, 3, 1]})).to_pylist()
    [{'passage': 7, 'file': 5, 'row': 0}]
    """
    passages, files, rows = (printed[name].to_numpy() for name in PRINTINGS.names)
    order = np.lexsort((rows, files, passages))
    return printed.take(order[~changes(passages[order])])


def evidence(
    lists: pa.Table, forms: pa.Table, reprinted: Ints, capitalising: Flags, settings: SiftSettings, max_terms: int
) -> pa.Table:
    """The lists that still have two terms, in English text, each passage once. `reprinted` are some of their rows."""
    wanted = np.zeros(len(lists), bool)
    wanted[_usable(lists, max_terms)] = True
    wanted[reprinted] &= settings.reprints != "once"

    # A listing is one term of one list. `owners`, `capital` and `kept` are (listings,).
    owners, listed, capital = _flatten_lists(lists, capitalising)
    known = forms.take(pc.index_in(pa.array(listed.forms, pa.string()), forms["form"].combine_chunks()))
    terms, kinds = (Forms.of(known[name].combine_chunks().fill_null("")) for name in ("term", "kind"))
    kept = wanted[owners] & kinds.among(("noun", "name"))[listed.ids]
    if settings.names == "drop":  # a word in capitals is part of a name or a title, whatever it is elsewhere
        kept &= np.where(capital == _UNKNOWN, kinds.among(("noun",))[listed.ids], capital == 0)

    terms = terms.in_order()
    owners, ids = distinct_pairs(owners[kept], terms.ids[listed.ids[kept]], len(terms.forms))  # two spellings are one
    sizes = np.bincount(owners, minlength=len(lists))
    found = lists.select([name for name in SCHEMAS["evidence"].names if name != "terms"]).filter(sizes > 1)
    usual = forms["term"].take(pc.index_in(found["hypernym"], forms["form"].combine_chunks()))
    found = found.drop_columns("hypernym").append_column("hypernym", pc.coalesce(usual, found["hypernym"]))
    values = Forms(terms.forms, ids[sizes[owners] > 1]).strings()
    return found.append_column("terms", pa.ListArray.from_arrays(bounds_of(sizes[sizes > 1]), values))


def digest(evidence: pa.Table) -> int:
    """Changes when the lists' terms do. Those of a year's files are added up."""
    lines = pc.binary_join(evidence["terms"], ",").to_pylist()
    return len(lines) << 32 | crc32("\n".join(lines).encode())


def _flatten_lists(lists: pa.Table, capitalising: Flags) -> tuple[Ints, Forms, Ints]:
    """Each listing's list, form and capital. That is unknown in years that capitalise every noun."""
    terms = lists["terms"].combine_chunks()
    owners, forms = pc.list_parent_indices(terms).to_numpy(), Forms.of(terms.flatten())
    capital = pc.list_flatten(lists["capitalised"]).cast(pa.int64()).fill_null(_UNKNOWN).to_numpy()
    return owners, forms, np.where(capitalising[lists["year"].to_numpy()[owners]], _UNKNOWN, capital)


def _usable(lists: pa.Table, max_terms: int) -> Ints:
    short = pc.less_equal(pc.list_value_length(lists["terms"]), max_terms)
    return np.flatnonzero(pc.and_(short, lists["passage"].is_valid()).to_numpy())
