"""A traced word's senses in `wsc show`."""

from collections.abc import Iterator, Mapping, Sequence

from wsc_spark.progress import counted
from wsc_spark.views.names import listed
from wsc_spark.views.tested_findings import Row, Wording, quote_lines
from wsc_spark.views.timeline import Timeline
from wsc_spark.workspace.reader import Workspace


def traced_lines(
    workspace: Workspace, senses: Sequence[Row], names: Mapping[str, str], whole: bool, wording: Wording
) -> Iterator[str]:
    """`names` are the short ones of these senses, and of the word's units."""
    word = senses[0]["word"]
    counts, shares = (list(workspace.rows(table, word)) for table in ("use_counts", "use_shares"))
    uses, documents = (sum(row[column] for row in counts) for column in ("uses", "documents"))
    read = sum(sense["uses"] for sense in senses)
    found = f"{counted(uses, 'use')} in {counted(documents, 'document')}"
    yield f"{word}, traced: {counted(len(senses), 'sense')} in {found}, of which {read:,} were read"
    timeline = Timeline(workspace, shares, "documents")
    for sense in senses:
        yield from ("", f"{names[sense['sense']]}  {sense['name']}  [{sense['sense']}]")
        yield f"    beside: {listed(sense['terms'], None if whole else 8)}"
        yield f"    like: {listed(sense['substitutes'], None if whole else 8)}"
        own = [row for row in shares if row["sense"] == sense["sense"]]
        ties = [f"in lists, it is {names[sense['unit_id']]}"] if sense["unit_id"] in names else []
        ties += [f"related to {', '.join(names[other] for other in sense['related'])}"] if sense["related"] else []
        yield f"    {timeline(own)}  " + "; ".join([f"{sense['share']:.0%}", *ties])
        for kind in ("earliest", "typical"):
            yield from (f"    {kind}:", *quote_lines(sense[kind][: None if whole else 1], " " * 6, wording))
