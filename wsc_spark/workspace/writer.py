"""Write a workspace's next version: new files under new names, then a manifest that publishes them."""

import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from datetime import UTC, datetime

from wsc_spark.errors import WorkspaceError
from wsc_spark.workspace.location import Location
from wsc_spark.workspace.manifest import WHOLE, Manifest, Result, Results, read_latest, write_next
from wsc_spark.workspace.reader import MANIFESTS, Workspace
from wsc_spark.workspace.store import Rows, Store, results

DRAFTS, DATA, LOGS = "drafts", "data", "logs"
RUN_ID = r"\d{8}T\d{6}-[0-9a-f]{6}"


def require_folder(root: Location) -> None:
    """It may also be missing. A newer format is refused before anything is written."""
    if (entry := root.entry()) and not entry.is_folder:
        raise WorkspaceError(f"{root} is a file, and --out needs a folder.")
    for name in (MANIFESTS, DRAFTS):
        read_latest(root / name)


def scratch_folder(run_id: str) -> str:
    return f"{DATA}/{run_id}/scratch"


def new_run_id() -> str:
    return f"{datetime.now(UTC):%Y%m%dT%H%M%S}-{secrets.token_hex(3)}"


class Draft(Workspace):
    """The version being built. It is saved as years and stages finish, so a failed run's work is kept."""

    def __init__(self, root: Location, run_id: str, require_lease: Callable[[], None] = lambda: None) -> None:
        self._require_lease = require_lease
        self.published = read_latest(root / MANIFESTS)
        super().__init__(root, read_latest(root / DRAFTS) or read_latest(root / MANIFESTS) or Manifest())
        self.manifest.run = run_id
        self.manifest.trace = dict(self.published.trace) if self.published else {}  # a failed trace binds no later run
        self.store = Store(root, f"{DATA}/{run_id}")
        self.scratch = Store(root, scratch_folder(run_id))
        self._present = {f"{DATA}/{name}" for name in (root / DATA).files()}

    def intact(self, result: Result) -> bool:
        names = (name for names in result.files.values() for name in names)
        return all(name in self._present or name.startswith(self.store.folder) for name in names)

    def current(self, stage: str, keys: Mapping[str, str]) -> Results:
        """The stage's results that need no work: their key is unchanged and their files are there."""
        published = self.published.results(stage) if self.published else {}
        return {
            part: result
            for made in (published, self.manifest.results(stage))
            for part, result in made.items()
            if keys.get(part) == result.key and self.intact(result)
        }

    def finish(self, **stages: Results) -> None:
        if any(made != self.manifest.stages.get(stage) for stage, made in stages.items()):
            for stage, made in stages.items():
                in_order = sorted(made, key=lambda part: 0 if part == WHOLE else int(part))
                self.manifest.stages[stage] = {part: made[part] for part in in_order}
            self._require_lease()
            write_next(self.root / DRAFTS, self.manifest)

    def publish(self, manifest: Manifest) -> Workspace:
        """Make `manifest` the version that readers see."""
        self._require_lease()
        write_next(self.root / MANIFESTS, manifest)
        return Workspace(self.root, manifest)

    def write_tables(self, key: str, tables: Sequence[str], chunks: Iterable[Mapping[str, Rows]]) -> Results:
        """Write several whole tables side by side from `chunks`, each of which maps tables to rows."""
        with ExitStack() as stack:
            writers = {table: stack.enter_context(self.store.writer(table, WHOLE)) for table in tables}
            for chunk in chunks:
                for table, rows in chunk.items():
                    writers[table].add(rows)
        return results({WHOLE: key}, tables, (writer.written for writer in writers.values()))
