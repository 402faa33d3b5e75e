"""`wsc show DIR WORD`: a word's senses with their timelines, its paths, and its events with quotations."""

from collections.abc import Mapping, Sequence

from wsc_spark.progress import counted
from wsc_spark.views.names import listed
from wsc_spark.views.tested_findings import CAUTION, Row, Wording, headline, quote_lines
from wsc_spark.views.timeline import Timeline
from wsc_spark.views.traced import traced_lines
from wsc_spark.views.unknown import unknown_word
from wsc_spark.workspace.reader import Workspace


def senses(workspace: Workspace, word: str, whole: bool, wording: Wording) -> list[str]:
    """With `whole`, every term and all of an event's quotations; else an extract."""
    form = next(iter(workspace.between("vocabulary", word, word).to_pylist()), None)
    spellings = dict.fromkeys([word, form["term"] if form else word])
    traced = next(filter(None, (list(workspace.rows("traced_senses", own)) for own in spellings)), [])
    if not form and not traced:
        raise unknown_word(workspace, word)
    units = list(workspace.rows("units", form["term"])) if form and workspace.manifest.has("senses") else []
    names = {unit["unit_id"]: f"s{number}" for number, unit in enumerate(units, 1)}
    names |= {sense["sense"]: f"t{number}" for number, sense in enumerate(traced, 1)}
    lines = [f"{word} counts as a spelling of {form['term']}."] if form and form["term"] != word else []
    if units:
        lines += [*_listed_senses(workspace, units, names, whole, wording), ""]
    elif form and not traced:
        why = _why(workspace, form)
        return [*lines, f"{form['term']} stands in {counted(form['lists'], 'list')}, and has no senses: {why}"]
    if traced:
        lines += [*traced_lines(workspace, traced, names, whole, wording), ""]
    lines += [Timeline(workspace, []).legend, "", "Events"]
    events = [event for own in spellings for event in workspace.rows("events", own) if event["sense"] in names]
    for event in sorted(events, key=lambda event: event["year"]):
        cluster = f", first cluster {event['first_cluster']}" if event["first_cluster"] else ""
        lines += [
            f"  {names[event['sense']]}  {headline(event)}",
            f"      {listed(event['terms'], None if whole else 8)}; first attested {event['first_attested']}{cluster}",
        ]
        for side in ("before", "after"):
            if quotes := event[f"quotes_{side}"][: None if whole else 1]:
                lines += [f"      {side}:", *quote_lines(quotes, " " * 8, wording)]
    return [*lines, "", CAUTION] if events else [*lines, "  none"]


def _listed_senses(
    workspace: Workspace, units: Sequence[Row], names: Mapping[str, str], whole: bool, wording: Wording
) -> list[str]:
    word = units[0]["word"]
    shares, votes = (list(workspace.rows(table, word)) for table in ("shares", "votes"))
    described = {row["sense"]: row for row in workspace.rows("senses", word)}
    timeline = Timeline(workspace, votes)
    unplaced = sum(row["lists"] for row in shares if not row["sense"])
    lists = counted(sum(row["lists"] for row in shares), "list")
    lines = [f"{word}: {counted(len(units), 'sense')} in {lists}, of which {unplaced:,} fit none"]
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
    lines += ["", "Paths"]
    lines += [f"  {' -> '.join(names[name] for name in path['unit_ids'])}" for path in workspace.rows("paths", word)]
    return lines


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
