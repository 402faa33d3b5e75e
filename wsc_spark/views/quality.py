"""Years whose text is worse than that of the years before, and text that is not English."""

from statistics import median

from wsc_spark.progress import counted
from wsc_spark.workspace.reader import Workspace

_DROP, _YEARS_BEFORE = 0.05, 5
_MIN_TOKENS = 200


def quality_lines(workspace: Workspace) -> list[str]:
    years = list(workspace.rows("years"))
    rated = [year for year in years if (year["tokens"] or 0) >= _MIN_TOKENS]
    if not years:
        return []
    lines = []
    if rated:
        rate = sum(year["dictionary_rate"] * year["tokens"] for year in rated) / sum(year["tokens"] for year in rated)
        lines.append(f"A spelling dictionary knows {rate:.1%} of the words")
    for position, year in enumerate(rated):
        others = rated[max(0, position - _YEARS_BEFORE) : position] or rated[1 : 1 + _YEARS_BEFORE]
        if others and year["dictionary_rate"] < (usual := median(other["dictionary_rate"] for other in others)) - _DROP:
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
        lines.append(f"Not English, or not prose: {total}, most of them in {worst}")
    return lines
