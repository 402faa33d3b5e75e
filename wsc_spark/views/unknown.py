"""The answer for a word that the workspace does not have."""

import difflib

from wsc_spark.errors import UsageError
from wsc_spark.workspace.reader import Workspace


def unknown_word(workspace: Workspace, word: str) -> UsageError:
    """It suggests near spellings, from the words that have most to show."""
    message = f"{word!r} is in no list or cluster of {workspace.root}."
    if workspace.manifest.has("vocabulary"):
        message = f"{word!r} is not in two lists or more of {workspace.root}."
    if "track" not in workspace.manifest.stages or word in workspace.manifest.trace.get("words", ()):
        message = f"{word!r} has no traced uses in {workspace.root}."
    for table, column in (("traced_senses", "word"), ("units", "word"), ("clusters", "members"), ("terms", "term")):
        known: set[str] = set()
        for batch in workspace.batches(table, columns=[column]):
            known.update((batch[0].flatten() if table == "clusters" else batch[0]).unique().to_pylist())
        if near := difflib.get_close_matches(word, known, n=5, cutoff=0.75):
            return UsageError(f"{message} Did you mean {', '.join(near)}?")
    return UsageError(message)
