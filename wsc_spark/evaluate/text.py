"""`wsc evaluate`'s report as text."""

from collections.abc import Iterator
from typing import Any

from wsc_spark.common.progress import counted

Part = dict[str, Any]


def evaluation_lines(report: Part) -> Iterator[str]:
    if "clusters" in report:
        yield from _clusters(report["clusters"], report["clusters_counted"])
    if "dwug" in report:
        yield from _dwug(report["dwug"])
    if "test_set" in report:
        yield from _test_set(report["test_set"])
    if "calibration" in report:
        yield from _calibration(**report["calibration"])


def _clusters(quality: Part, of_counted: Part) -> Iterator[str]:
    yield f"Cluster precision (Pantel and Lin). The clusters cover {counted(quality['terms'], 'term')}."
    yield f"  {'slice':<32}{'clusters':>9}{'precision':>11}{'random':>8}"
    totals = [quality | {"slice": "all"}, of_counted | {"slice": "all, on nouns that SemCor counts"}]
    for row in quality["slices"] + totals:
        yield f"  {row['slice']:<32}{row['clusters']:>9}{_figure(row['precision']):>11}{_figure(row['random']):>8}"
    for period in quality["periods"]:
        test = (
            "" if period["p"] is None else f"; against the period before, t = {period['t']:.2f}, p = {period['p']:.2g}"
        )
        yield f"  Slices {period['first']} to {period['last']}: {period['precision']:.2f}{test}"


def _dwug(scores: Part) -> Iterator[str]:
    yield f"Senses against DWUG: adjusted Rand {scores['adjusted_rand']:.2f}, Spearman {_figure(scores['spearman'])}"
    yield f"  {'word':<20}{'adjusted Rand':>14}{'senses, gold / found':>23}{'change, gold / found':>23}"
    for row in scores["words"]:
        senses = f"{row['gold_senses']} / {row['found_senses']}"
        changes = f"{_figure(row['gold_change'])} / {_figure(row['found_change'])}"
        yield f"  {row['word']:<20}{row['adjusted_rand']:>14.2f}{senses:>23}{changes:>23}"


def _test_set(results: Part) -> Iterator[str]:
    yield "\nRecall, and mean delay in years from the first cluster / from the definition"
    yield f"  {'class':<15}{'cases':>6}{'best case':>12}{'delay':>16}{'all classes':>14}{'delay':>16}"
    for kind, row in results["classes"].items():
        line = f"  {kind:<15}{row['cases']:>6}"
        for figures, width in ((row["best_case"], 12), (row["all_classes"], 14)):
            delays = " / ".join(_figure(figures[f"delay_from_{since}"], 1) for since in ("first_cluster", "definition"))
            line += f"{figures['recall']:>{width}.2f}{delays:>16}"
        yield line
    for name in ("changing", "stable"):
        if (row := results[f"{name}_words"])["words"]:
            yield (
                f"  {counted(row['words'], f'{name} word')}: {_figure(row['units_per_path'], 1)} units a path, "
                f"paths of {_figure(row['path_years'], 0)} years, {_figure(row['events_per_word'], 1)} events a word"
            )
    if results["absent"]:
        yield f"  Absent from the archive: {', '.join(results['absent'])}"


def _calibration(shuffled: Part, planted: Part) -> Iterator[str]:
    named = f": {', '.join(shuffled['words'])}" if shuffled["words"] else ""
    tracked = counted(shuffled["tracked"], "word")
    yield f"\nWith dates shuffled, {len(shuffled['words']):,} of {tracked} have an event{named}"
    if not planted["sizes"]:
        yield "The archive is too small to plant a change in."
        return
    yield f"Unrelated senses planted in {planted['year']}"
    for row in planted["sizes"]:
        yield f"  in {row['documents']:>3} documents: {row['found']} of {row['planted']} found"
    smallest = f"{planted['smallest']} documents" if planted["smallest"] else "larger than any of these"
    yield f"The smallest that four times in five is found within 5 years: {smallest}"


def _figure(value: float | None, digits: int = 2) -> str:
    return "-" if value is None else f"{value:.{digits}f}"
