"""`wsc show DIR WORD`: a word's senses with their timelines, its paths, and its events with quotations."""

from collections.abc import Sequence

from wsc_spark.progress import counted
from wsc_spark.views.names import listed
from wsc_spark.views.tested_findings import CAUTION, Row, Wording, headline, quote_lines
from wsc_spark.views.unknown import unknown_word
from wsc_spark.workspace.reader import Workspace

_BARS = "▁▂▃▄▅▆▇█"
_COLUMNS = 40
_THIN = 3  # documents, below which a period's share means little


def senses(workspace: Workspace, word: str, whole: bool, wording: Wording) -> list[str]:
    """With `whole`, every term and all of an event's quotations; else an extract."""
    form = next(iter(workspace.between("vocabulary", word, word).to_pylist()), None)
    if not form:
        raise unknown_word(workspace, word)
    lines = [f"{word} counts as a spelling of {form['term']}."] * (form["term"] != word)
    word = form["term"]
    units = list(workspace.rows("units", word))
    if not units:
        return [
            *lines,
            f"{word} stands in {counted(form['lists'], 'list')}, and has no senses: {_why(workspace, form)}",
        ]
    shares, votes = (list(workspace.rows(table, word)) for table in ("shares", "votes"))
    described = {row["sense"]: row for row in workspace.rows("senses", word)}
    names = {unit["unit_id"]: f"s{number}" for number, unit in enumerate(units, 1)}
    timeline = _Timeline([int(year) for year in workspace.manifest.results("ingest")], votes)
    unplaced = sum(row["lists"] for row in shares if not row["sense"])
    lists = counted(sum(row["lists"] for row in shares), "list")
    lines.append(f"{word}: {counted(len(units), 'sense')} in {lists}, of which {unplaced:,} fit none")
    for unit in units:
        sense = unit["unit_id"]
        documents = sum(row["documents"] for row in shares if row["sense"] == sense)
        own = [row for row in votes if row["sense"] == sense]
        lines += [
            "",
            f"{names[sense]}  {described[sense]['name']}  [{sense}]",
            f"    {listed(unit['representative'], None if whole else 8)}",
            f"    {timeline(own)}  {counted(documents, 'document')}, {described[sense]['share']:.0%}",
            *quote_lines(sorted(own, key=lambda row: -row["fit"])[:1], "    ", wording),
        ]
    lines += ["", timeline.legend, "", "Paths"]
    lines += [f"  {' -> '.join(names[name] for name in path['unit_ids'])}" for path in workspace.rows("paths", word)]
    lines += ["", "Events"]
    events = list(workspace.rows("events", word))
    for event in events:
        cluster = f", first cluster {event['first_cluster']}" if event["first_cluster"] else ""
        lines += [
            f"  {names[event['sense']]}  {headline(event)}",
            f"      {listed(event['terms'], None if whole else 8)}; first attested {event['first_attested']}{cluster}",
        ]
        for side in ("before", "after"):
            if quotes := event[f"quotes_{side}"][: None if whole else 1]:
                lines += [f"      {side}:", *quote_lines(quotes, " " * 8, wording)]
    return [*lines, "", CAUTION] if events else [*lines, "  none"]


class _Timeline:
    def __init__(self, years: Sequence[int], votes: Sequence[Row]) -> None:
        self._first, self._last = years[0], years[-1]
        self._width = -(-(self._last - self._first + 1) // _COLUMNS)
        self._totals = self._binned(votes)
        self.legend = (
            f"A bar is the sense's share of the word's documents in {counted(self._width, 'year')}; "
            f"_ is none, and · is under {_THIN} documents to go by."
        )

    def __call__(self, votes: Sequence[Row]) -> str:
        bars = (
            "·" if total < _THIN - 1e-6 else _BARS[min(int(own / total * len(_BARS)), len(_BARS) - 1)] if own else "_"
            for own, total in zip(self._binned(votes), self._totals, strict=True)
        )
        return f"{self._first} {''.join(bars)} {self._last}"

    def _binned(self, votes: Sequence[Row]) -> list[float]:
        bins = [0.0] * ((self._last - self._first) // self._width + 1)
        for row in votes:
            if self._first <= row["year"] <= self._last:
                bins[(row["year"] - self._first) // self._width] += row["votes"]
        return bins


def _why(workspace: Workspace, form: Row) -> str:
    settings = workspace.manifest.settings
    if form["kind"] == "name" and settings["sift"]["names"] == "drop":
        return "it is a name. --set sift.names=keep tracks names too."
    if form["kind"] == "adjective":
        return "it is mostly an adjective."
    if settings["track"]["words"] and form["term"] not in settings["track"]["words"]:
        return "it was not among the words tracked (track.words)."
    needed = settings["track"]["min_word_documents"]
    return f"it needs recurring company in {needed} documents (track.min_word_documents)."
