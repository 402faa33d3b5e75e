"""Find the uses that a quotation quotes."""

from collections.abc import Sequence

from wsc_spark.common.periods import ALL_YEARS, Period
from wsc_spark.concordance.lines import all_lines
from wsc_spark.decisions.kinds import Inapplicable
from wsc_spark.decisions.quotations import Quotation
from wsc_spark.senses.uses.fetch import as_uses
from wsc_spark.senses.uses.on_demand import WordReader
from wsc_spark.senses.uses.reprints import repeats
from wsc_spark.senses.uses.sample import Use

_SOUGHT_WORDS, _WITHIN = 3, 40  # a use is sought near any of its quotation's longest words
_MOST_REPRINTS = 500


def locate(text: str, reader: WordReader, known: Sequence[Use] = ()) -> list[Use]:
    """Several, if it was reprinted. Those that are `known` spare a search."""
    quotation = Quotation(text)
    of_its_year = ((use.passage, use) for use in known if use.year == quotation.year)
    if quotation.is_telling and (uses := quotation.best(of_its_year, exactly=True)):
        return uses
    near = [word for word in quotation.words() if word.lower() not in reader.spellings][:_SOUGHT_WORDS]
    # A document may have been dated anew. A short quotation would be found in other years by chance.
    periods = [ALL_YEARS] if quotation.year is None else [Period(quotation.year, quotation.year)]
    for years in periods + [ALL_YEARS] * (quotation.year is not None and quotation.is_telling):
        search = reader.search(years=years, near=near, within=_WITHIN)
        lines = quotation.best(((line.passage, line) for line in all_lines(search)), exactly=years is ALL_YEARS)
        if not lines:
            continue
        is_reprinted = len(lines) <= _MOST_REPRINTS and repeats([line.passage for line in lines])[1:].all()
        if not (quotation.is_telling or is_reprinted):
            raise Inapplicable(f"“{text}” quotes {len(lines):,} uses; give more of its words")
        return list(as_uses(lines))
    raise Inapplicable(f"“{text}” quotes no use of {reader.word} in this archive")
