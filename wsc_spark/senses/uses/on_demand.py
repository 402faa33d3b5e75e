"""Read more of one word's uses than a run did. They come from the concordance, so this needs no Spark."""

from collections.abc import Iterator, Sequence
from functools import cached_property, reduce
from typing import Any

import pyarrow as pa

from wsc_spark.common.grouping import Row
from wsc_spark.common.periods import Period
from wsc_spark.concordance.draw import draw_together, lines_at
from wsc_spark.concordance.query import Query
from wsc_spark.concordance.search import Hits, Search
from wsc_spark.corpus.index.marks import USE
from wsc_spark.corpus.passage import Passage
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.errors import UsageError, WorkspaceError
from wsc_spark.senses.uses.earliest import CANDIDATES, Candidate, Candidates, Wanted, likely_uses, merge_candidates
from wsc_spark.senses.uses.examine import Examined, examine
from wsc_spark.senses.uses.fetch import as_uses
from wsc_spark.senses.uses.glossing import Entry, read_entry
from wsc_spark.senses.uses.models import Models, own_models
from wsc_spark.senses.uses.reader import Reader
from wsc_spark.senses.uses.sample import Sample, Sampler, Use
from wsc_spark.senses.uses.stage import Look
from wsc_spark.senses.uses.stream import Stream
from wsc_spark.settings import Settings

_SPARE = 2  # times a sample is drawn, since reprints show only once their text is read


class WordReader:
    def __init__(self, workspace: Workspace, word: str) -> None:
        self.workspace, self.word = workspace, word

    @cached_property
    def models(self) -> Models:
        return own_models()

    @cached_property
    def settings(self) -> Settings:
        return Settings.model_validate(self.workspace.manifest.settings)

    @cached_property
    def spellings(self) -> list[str]:
        require_senses(self.workspace)
        return next((row["spellings"] for row in self.workspace.rows("screen", self.word)), [self.word])

    def search(self, **conditions: Any) -> Search:
        return Search(self.workspace, Query(self.word, spellings=self.spellings, **conditions))

    def sample(self, size: int, **conditions: Any) -> Sample:
        """Of the uses that meet a Query's `conditions`."""
        return next(samples_of([self], size, **conditions))

    def examine(self, sample: Sample, look: Look = "close") -> Examined:
        models = self.models
        return examine(self.word, look, sample, self.entry, models.lexicon, models.word_vectors, self.settings.senses)

    def early_uses(self, wanted: Sequence[Wanted]) -> dict[int, Sample]:
        """By sense, the candidates for its first attestation."""
        if not wanted:
            return {}
        lexicon, years = self.models.lexicon, Period(last=max(sense.until for sense in wanted))

        def search(hits: Hits) -> Candidates:
            return likely_uses(hits.section, Stream.of(hits.section, lexicon), *hits.matches[:2], wanted)

        found = reduce(merge_candidates, self.search(years=years, kinds=[USE]).each(search), Candidates())
        places = [(sense, candidate) for (_, sense), candidates in found.items() for candidate in candidates]
        columns = {name: [getattr(candidate, name) for _, candidate in places] for name in Candidate._fields}
        uses = list(as_uses(lines_at(self.workspace, pa.table(columns)))) if places else []
        by_sense: dict[int, list[Use]] = {}
        for (sense, _), use in zip(places, uses, strict=True):
            by_sense.setdefault(sense, []).append(use)
        return {
            sense: self.sampler.sample(self.word, self.spellings, sorted(by_sense[sense]), CANDIDATES)
            for sense in sorted(by_sense)
        }

    @cached_property
    def entry(self) -> Entry:
        return read_entry(self.word, "close", self.models.glosses, self.reader)

    @cached_property
    def sampler(self) -> Sampler:
        return Sampler(self.reader, self.models.lexicon, self.settings.sift)

    @cached_property
    def kept(self) -> pa.Table:
        """The word's rows of `vectors`, with those of its early uses."""
        return pa.concat_tables(self.workspace.table(name, self.word) for name in ("vectors", "early_vectors"))

    @cached_property
    def reader(self) -> Reader:
        if self.workspace.manifest.resources["encoder"] != self.models.revision:
            raise WorkspaceError(f"the senses of {self.workspace.root} are another encoder's. `wsc run` renews them.")
        return Reader(self.models.encoder, self.models.revision, self.kept)


def samples_of(readers: Sequence[WordReader], size: int, **conditions: Any) -> Iterator[Sample]:
    """Each word's, from one pass through the archive."""
    searches = [reader.search(kinds=[USE], **conditions) for reader in readers]
    for reader, lines in zip(readers, draw_together(searches, _SPARE * size) if searches else (), strict=True):
        yield reader.sampler.sample(reader.word, reader.spellings, list(as_uses(lines)), size)


def require_senses(workspace: Workspace) -> None:
    if not workspace.manifest.has("tests"):
        raise UsageError(
            f"{workspace.root} has no senses from words' uses. "
            "`wsc run` with the default preset finds them, and `wsc trace` does for any word."
        )


def use_of_row(row: Row) -> Use:
    """From `uses`."""
    quote, start = row["quote"], row["offset"]
    end = start + row["end"] - row["start"]
    place = row["date"], row["year"], row["doc_id"], row["doc_key"], row["start"], row["end"]
    passage = Passage(quote[:start], quote[start:end], quote[end:])
    return Use(*place, row["case"], passage, tuple(row["listed_with"]), fields=tuple(row["fields"]))
