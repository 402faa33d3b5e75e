"""Where slices start, and how often a pair must be seen in each."""

import math
from collections.abc import Mapping
from typing import Any

from wsc_spark.engine.workspace.manifest import Manifest

_LISTS_PER_ACCIDENT = 200  # an edge needs one list for every 200 of the square root of its slice's lists


def years_by_slice(manifest: Manifest) -> dict[int, list[int]]:
    """Each slice's first year, and those of its years that the archive has."""
    return draw_slices(manifest.by_year("extract", "lists"), manifest.settings["graph"])


def draw_slices(lists_by_year: Mapping[int, int], settings: Mapping[str, Any]) -> dict[int, list[int]]:
    """`settings` are the graph's. Slices are drawn from the first year on, so a later year moves none."""
    slices: dict[int, list[int]] = {}
    start, held = None, 0
    for year in sorted(lists_by_year):
        if settings["slice_years"] != "auto":
            start = year - (year - settings["slice_origin"]) % settings["slice_years"]
        elif start is None or held >= settings["slice_lists"] or year - start >= settings["max_slice_years"]:
            start, held = year, 0
        held += lists_by_year[year]
        slices.setdefault(start, []).append(year)
    return slices


def min_count(lists: int, settings: Mapping[str, Any]) -> int:
    """The more lists, the more pairs recur by accident: 2 up to 160,000 lists, 5 at a million."""
    return (
        max(2, math.ceil(math.sqrt(lists) / _LISTS_PER_ACCIDENT))
        if settings["min_count"] == "auto"
        else settings["min_count"]
    )
