"""Paths: chains of related units, one for each of a word's concepts (2017, section 4.3)."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress
from typing import Any, Protocol, TypeVar

from wsc_spark.senses.published.similarity import Similarity


class Represented(Protocol):
    @property
    def representative(self) -> frozenset[str]: ...


Unit = TypeVar("Unit", bound=Represented)


def build_paths(units: Sequence[Unit], similarity: Similarity, alpha: float) -> list[list[Unit]]:
    """Take the units as they start. Each extends every path whose last unit it is related to.

    Failing that, it branches off after the most similar earlier unit, or else starts a path of its own.
    Listing every chain of related units would give exponentially many.
    """
    paths: list[list[Unit]] = []
    for position, unit in enumerate(units):
        (scores,) = similarity([unit.representative], [path[-1].representative for path in paths])
        extended = list(compress(paths, scores > alpha))
        for path in extended:
            path.append(unit)
        if extended:
            continue
        (scores,) = similarity([unit.representative], [earlier.representative for earlier in units[:position]])
        stem: list[Unit] = []
        if (scores > alpha).any():
            nearest = units[scores.argmax()]
            trunk = next(path for path in paths if nearest in path)
            stem = trunk[: trunk.index(nearest) + 1]
        paths.append([*stem, unit])
    return paths


def restrict_paths(paths: Sequence[list[Unit]], kept: Sequence[Unit]) -> list[list[Unit]]:
    """The paths with only the `kept` units, less any that another then contains."""
    order = {unit: position for position, unit in enumerate(kept)}
    remaining = {frozenset(order[unit] for unit in path if unit in order) for path in paths}
    whole = [sorted(path) for path in remaining if path and not any(path < other for other in remaining)]
    return [[kept[position] for position in path] for path in sorted(whole)]


def path_rows(word: str, paths: Sequence[Sequence[str]]) -> list[dict[str, Any]]:
    """Rows of the `paths` table, from unit ids. A path is named after its first unit."""
    branches: Counter[str] = Counter()
    rows = []
    for path in paths:
        branches[path[0]] += 1
        rows.append({"word": word, "path_id": f"{path[0]}/{branches[path[0]]}", "unit_ids": path})
    return rows
