"""What a stage is given to do its work."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from itertools import takewhile
from typing import TYPE_CHECKING, Any

from wsc_spark.common.sharing import bundles
from wsc_spark.engine.stage import STAGES, Keys
from wsc_spark.engine.workspace.manifest import Manifest, Results
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.engine.workspace.store import Rows
from wsc_spark.engine.workspace.writer import Draft
from wsc_spark.settings import Settings

if TYPE_CHECKING:
    from wsc_spark.engine.spark.jobs import Engine

_WAVE_WORDS = 6_000_000  # for each core: some seconds' work, which is what a killed run loses


class Work:
    def __init__(
        self, stage: str, draft: Draft, manifest: Manifest, settings: Settings, engine: Callable[[], "Engine"]
    ) -> None:
        self._stage, self._draft, self._engine = stage, draft, engine
        self.settings = settings
        self.manifest = manifest
        # The earlier stages' tables, which other processes can be given. Later ones are still of the last version.
        earlier = {name: manifest.stages[name] for name in takewhile(stage.__ne__, STAGES) if name in manifest.stages}
        self.workspace = Workspace(draft.root, replace(manifest, stages=earlier))
        self.store = draft.store  # for the stage's own tables
        self.scratch = draft.scratch  # for files that go when the run ends
        self.summary: dict[str, Any] = {}  # what the run's summary says of the stage

    @property
    def engine(self) -> "Engine":
        """Spark, which starts when it is first asked for."""
        return self._engine()

    def write_tables(self, key: str, tables: Sequence[str], chunks: Iterable[Mapping[str, Rows]]) -> Results:
        """The one result of a stage that is not made part by part. Each of `chunks` maps tables to rows."""
        return self._draft.write_tables(key, tables, chunks)

    def in_waves(self, keys: Keys, words: Mapping[str, int], make: Callable[[Keys], Results]) -> Iterator[Results]:
        """Make some years at a time. Two waves are under way at once, so that the end of one leaves no core idle."""
        waves = bundles({year: words[year] for year in keys}, _WAVE_WORDS * self.engine.cores)
        threads, years_done = ThreadPoolExecutor(2), 0

        def make_wave(years: list[str]) -> Results:
            with self.engine.naming_jobs(self._stage):
                return make({year: keys[year] for year in years})

        try:
            for done in as_completed([threads.submit(make_wave, wave) for wave in waves]):
                yield done.result()
                years_done += len(done.result())
                self.engine.watcher.progress.update(years_done, len(keys), "years")
        finally:
            threads.shutdown(wait=False, cancel_futures=True)

    def hold(self, results: Results) -> None:
        """Save work that cannot be the stage's result yet, so that a killed run need not do it again."""
        self._draft.finish(**{held_name(self._stage): results})

    def held(self) -> Results:
        return self._sound(self._draft.manifest.results(held_name(self._stage)))

    def earlier(self) -> list[Results]:
        """All that is left of the stage's past work, whatever its keys: published, finished since, and held."""
        manifests = filter(None, (self._draft.published, self._draft.manifest))
        return [*(self._sound(manifest.results(self._stage)) for manifest in manifests), self.held()]

    def earlier_tables(self) -> Workspace:
        """The same, to be read as one. A row may come several times."""
        stages = {str(number): made for number, made in enumerate(self.earlier())}
        return Workspace(self._draft.root, Manifest(stages=stages))

    def _sound(self, results: Results) -> Results:
        return {part: result for part, result in results.items() if self._draft.intact(result)}


def held_name(stage: str) -> str:
    """Under which a draft lists what a stage holds."""
    return f"{stage}, held"
