"""Paths: chains of related units, one for each of a word's concepts (2017, section 4.3)."""

from collections.abc import Sequence

from wsc_spark.track.similarity import Similarity
from wsc_spark.track.units import Unit

Path = list[Unit]


def build_paths(units: Sequence[Unit], similarity: Similarity, alpha: float) -> list[Path]:
    """Take the units as they start. Each extends every path whose last unit it is related to.

    Failing that, it branches off after the most similar earlier unit, or else starts a path of its own.
    Listing every chain of related units would give exponentially many.
    """
    paths: list[Path] = []
    for position, unit in enumerate(units):
        extended = [path for path in paths if similarity(path[-1].representative, unit.representative) > alpha]
        for path in extended:
            path.append(unit)
        if extended:
            continue
        scores = {earlier: similarity(earlier.representative, unit.representative) for earlier in units[:position]}
        stem: Path = []
        if scores and scores[nearest := max(scores, key=scores.__getitem__)] > alpha:
            trunk = next(path for path in paths if nearest in path)
            stem = trunk[: trunk.index(nearest) + 1]
        paths.append([*stem, unit])
    return paths


def restricted(paths: Sequence[Path], kept: Sequence[Unit]) -> list[Path]:
    """The paths with only the `kept` units, less any that another then contains."""
    order = {unit: position for position, unit in enumerate(kept)}
    remaining = {frozenset(order[unit] for unit in path if unit in order) for path in paths}
    whole = [sorted(path) for path in remaining if path and not any(path < other for other in remaining)]
    return [[kept[position] for position in path] for path in sorted(whole)]
