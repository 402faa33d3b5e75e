"""What a typed word is to a workspace: a form of a word that has senses, or else why it has none, and what to do."""

import difflib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from wsc_spark.common.words import as_term
from wsc_spark.concordance.counts import count_uses
from wsc_spark.concordance.query import Query, tokens_of
from wsc_spark.concordance.search import Search
from wsc_spark.corpus.index.marks import KINDS_OF_MATCH
from wsc_spark.engine.workspace.manifest import Manifest
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.errors import UsageError
from wsc_spark.senses.uses.stage import examines_vocabulary, is_name, is_pooled

_READ_IT = "`wsc concordance` lists its uses, and `wsc trace` examines any word or term."
SELDOM = 40  # uses; a commoner word is taken to be meant as it was typed
COUNTS = (*KINDS_OF_MATCH, "capitals", "lower_case")  # of `use_counts`


class Standing(NamedTuple):
    kind: str  # a key of `reasons`
    matches: int = 0  # in the archive
    uses: int = 0  # those of them that are no names, halves of words or garbled


def reasons(manifest: Manifest) -> dict[str, str]:
    """What follows the word, for each kind of standing. The explorer fills in the same blanks."""
    needed = manifest.settings.get("pool", {}).get("min_uses")
    unexamined = "only nouns, verbs and adjectives of three letters or more that a dictionary has are examined"
    if "track" not in manifest.stages:
        unexamined = "no run has examined the vocabulary yet"
    elif manifest.settings["track"]["words"]:
        unexamined = "the run examined only the words in track.words"
    elif not (is_pooled(manifest) and manifest.has("samples")):
        unexamined = "this run found senses only for nouns that are often in lists"
    return {
        "absent": "does not occur in this archive.",
        "name": "has {matches}, but it is a name here: most have capitals. "
        "`wsc concordance` lists them, and a run with --set sift.names=keep examines names too.",
        "rare": f"is too rare to examine: it has {{uses}} outside names, compounds and garbled text, "
        f"and it needs {needed} (pool.min_uses). {_READ_IT}",
        "unexamined": f"has {{matches}}, but was not examined: {unexamined}. {_READ_IT}",
        "no_sense": "was examined, but each use that was read is a name, or of another word. "
        "`wsc concordance` lists all {matches}.",
        "phrase": f"is a phrase, or is not all letters, and a run examines single words. {_READ_IT}",
    }


def standing_of(matches: int, counts: Mapping[str, int] | None, is_examined: bool, manifest: Manifest) -> Standing:
    """`counts` are the sums of its word's `use_counts`, if it has any."""
    if counts:
        matches = sum(counts[kind] for kind in KINDS_OF_MATCH)
    if not matches:
        return Standing("absent")
    if is_examined:
        return Standing("no_sense", matches)
    if not counts or not examines_vocabulary(manifest) or manifest.settings["track"]["words"]:
        return Standing("unexamined", matches)
    is_dropped = is_name(counts) and manifest.settings["sift"]["names"] == "drop"
    return Standing("name" if is_dropped else "rare", matches, counts["uses"])


class LookUp:
    """Of one typed word that has no senses of its own."""

    def __init__(self, workspace: Workspace, typed: str) -> None:
        self._workspace, self._term = workspace, typed

    def lemmas(self) -> Iterator[str]:
        """The words that it is an inflection of. The index is read only if one is asked for."""
        search = Search(self._workspace, Query(self._term, exact=True))
        first = next(iter(search), None)
        found = first.section.look_up([self._term], with_forms=False) if first else {}
        yield from found[self._term].lemmas if self._term in found else ()

    def standing(self) -> Standing:
        workspace, manifest = self._workspace, self._workspace.manifest
        matches = count_uses(Search(workspace, Query(self._term)))
        if matches and len(tokens_of(self._term)) > 1 and self._term not in manifest.trace.get("words", ()):
            return Standing("phrase", matches)
        for word in (self._term, *self.lemmas()) if matches and manifest.has("samples") else ():
            if rows := list(workspace.rows("use_counts", word)):
                counts = {name: sum(row[name] for row in rows) for name in COUNTS}
                return standing_of(matches, counts, bool(workspace.table("screen", word)), manifest)
        return standing_of(matches, None, False, manifest)

    def message(self, standing: Standing, known: Sequence[str]) -> str:
        """`known` are the words that may be suggested."""
        blanks = {
            name: f"{size:,} use{'s' * (size != 1)}"
            for name, size in zip(("matches", "uses"), standing[1:], strict=True)
        }
        message = f"{self._term} {reasons(self._workspace.manifest)[standing.kind].format(**blanks)}"
        may_be_mistyped = standing.kind == "absent" or (standing.kind == "unexamined" and standing.matches < SELDOM)
        near = difflib.get_close_matches(self._term, known, cutoff=0.75) if may_be_mistyped else []
        return f"{message} Did you mean {', '.join(near)}?" if near else message


def headword(
    form: str, has_senses: Callable[[str], bool], spellings: Mapping[str, str], lemmas: Iterable[str]
) -> str | None:
    """The word with senses that a form is, is a spelling of, or is an inflection of."""
    if has_senses(form):
        return form
    if has_senses(usual := spellings.get(form, form)):
        return usual
    return next(filter(has_senses, (spellings.get(lemma, lemma) for lemma in lemmas)), None)


def word_with_senses(workspace: Workspace, typed: str) -> str:
    """As `senses` has it. Any other is refused, with the reason."""
    from wsc_spark.senses.sources import spellings_in  # it loads more than a concordance may take
    from wsc_spark.senses.uses.on_demand import require_senses

    require_senses(workspace)
    look_up, known = (
        LookUp(workspace, as_term(typed)),
        set(workspace.table("senses", columns=["word"])["word"].to_pylist()),
    )
    if not (word := headword(as_term(typed), known.__contains__, spellings_in(workspace), look_up.lemmas())):
        raise UsageError(look_up.message(look_up.standing(), sorted(known)))
    return word
