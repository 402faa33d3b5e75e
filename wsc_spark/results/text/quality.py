"""Years whose text is worse than that of the years before, and text that is not English."""

from collections.abc import Iterator, Sequence
from statistics import median

from wsc_spark.common.grouping import Row
from wsc_spark.common.progress import counted
from wsc_spark.engine.workspace.reader import Workspace

_DROP, _YEARS_BEFORE = 0.05, 5
_MIN_TOKENS = 200
_MIN_JUDGED = 10  # words
_ENGLISH_RATE = 0.6  # the dictionary knows four fifths of even raw newspaper OCR


def quality_lines(workspace: Workspace) -> list[str]:
    from wsc_spark.language import NAME

    years = list(workspace.rows("years"))
    rated = _years_with_rates(years)
    if not years:
        return []
    lines = []
    if rated:
        rate = sum(year["dictionary_rate"] * year["tokens"] for year in rated) / sum(year["tokens"] for year in rated)
        lines.append(f"A spelling dictionary knows {rate:.1%} of the words")
    for year, usual in poor_years(years):
        lines.append(
            f"Quality drops in {year['year']}: it knows {year['dictionary_rate']:.0%}, where {usual:.0%} is usual"
        )
    if foreign := sorted(
        (year for year in years if year["foreign_documents"]), key=lambda year: -year["foreign_documents"]
    ):
        total = counted(sum(year["foreign_documents"] for year in foreign), "document")
        worst = ", ".join(
            f"{year['year']} ({year['foreign_documents']:,} of {year['documents']:,})" for year in foreign[:5]
        )
        lines.append(f"Not {NAME}, or not prose: {total}, most of them in {worst}")
    return lines


def not_english(workspace: Workspace) -> str | None:
    """A warning, if most of the archive is in another language. Documents too short to judge count by their words."""
    years = list(workspace.rows("years"))
    documents, foreign, tokens = (
        sum(year[name] for year in years) for name in ("documents", "foreign_documents", "tokens")
    )
    known = sum((year["dictionary_rate"] or 0) * year["tokens"] for year in years)
    if 2 * foreign <= documents and (tokens < _MIN_JUDGED or known >= _ENGLISH_RATE * tokens):
        return None
    from wsc_spark.language import NAME  # which `wsc show` otherwise does without

    return (
        f"The text does not seem to be {NAME}, which is all that wsc-spark reads: a spelling dictionary knows "
        f"{known / max(tokens, 1):.0%} of its words. If it is {NAME}, its OCR or its encoding is at fault."
    )


def poor_years(years: Sequence[Row]) -> Iterator[tuple[Row, float]]:
    """Each with the recognition rate that was usual before it."""
    rated = _years_with_rates(years)
    for position, year in enumerate(rated):
        others = rated[max(0, position - _YEARS_BEFORE) : position] or rated[1 : 1 + _YEARS_BEFORE]
        if others and year["dictionary_rate"] < (usual := median(other["dictionary_rate"] for other in others)) - _DROP:
            yield year, usual


def _years_with_rates(years: Sequence[Row]) -> list[Row]:
    return [year for year in years if (year["tokens"] or 0) >= _MIN_TOKENS]
