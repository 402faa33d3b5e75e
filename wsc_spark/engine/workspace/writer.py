"""Write a workspace's next version: new files under new names, then a manifest that publishes them."""

import re
import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from datetime import UTC, datetime

from wsc_spark.engine.workspace.damage import DATA, Inspection
from wsc_spark.engine.workspace.location import Location
from wsc_spark.engine.workspace.manifest import (
    MANIFESTS,
    WHOLE,
    Manifest,
    Result,
    Results,
    manifest_file,
    newest_first,
    next_number,
    read_latest,
    write_next,
)
from wsc_spark.engine.workspace.reader import Workspace, current_manifest
from wsc_spark.engine.workspace.store import Rows, Store, results
from wsc_spark.engine.workspace.tables import SCHEMAS
from wsc_spark.errors import WorkspaceError

DRAFTS, LOGS = "drafts", "logs"
RUN_ID = r"\d{8}T\d{6}-[0-9a-f]{6}"


def require_folder(root: Location) -> None:
    """It may also be missing. A newer format is refused before anything is written."""
    if (entry := root.entry()) and not entry.is_folder:
        raise WorkspaceError(f"{root} is a file, and --out needs a folder.")
    for name in (MANIFESTS, DRAFTS):
        read_latest(root / name)


def scratch_folder(run_id: str) -> str:
    return f"{DATA}/{run_id}/scratch"


def is_scratch(address: str) -> bool:
    return bool(re.search(f"/{scratch_folder(RUN_ID)}/", address))


def standing_manifest(root: Location, published: Manifest | None) -> Manifest | None:
    """That of the last run that succeeded, whether or not it published. A run that failed binds no later one."""
    if (published.number if published else 0) < next_number(root / MANIFESTS) - 1:  # the newest is damaged
        return read_latest(root / DRAFTS) or published
    draft = next((draft for draft in newest_first(root / DRAFTS) if draft.stands_at is not None), None)
    return draft if draft and (draft.stands_at or 0) >= (published.number if published else 0) else published


def new_run_id() -> str:
    return f"{datetime.now(UTC):%Y%m%dT%H%M%S}-{secrets.token_hex(3)}"


class Draft(Workspace):
    """The version being built. It is saved as years and stages finish, so a failed run's work is kept."""

    def __init__(
        self, root: Location, run_id: str, require_lease: Callable[[], None] = lambda: None, verify: bool = False
    ) -> None:
        self._require_lease = require_lease
        self.published = current_manifest(root)
        self.standing = standing_manifest(root, self.published)
        super().__init__(root, read_latest(root / DRAFTS) or read_latest(root / MANIFESTS) or Manifest())
        self.manifest.run, self.manifest.stands_at = run_id, None
        self.manifest.trace = dict(self.published.trace) if self.published else {}  # a failed trace binds no later run
        self.store = Store(root, f"{DATA}/{run_id}")
        self.scratch = Store(root, scratch_folder(run_id))
        published = self.published and manifest_file(root / MANIFESTS, self.published.number).entry()
        self._inspection = Inspection(root, published.modified if published and not verify else 0)

    @property
    def is_published_newest(self) -> bool:
        """It is not, if a later manifest is damaged."""
        return bool(self.published and self.published.number == next_number(self.root / MANIFESTS) - 1)

    def published_faults(self) -> dict[str, str]:
        return self._inspection.faults(self.published.files(*SCHEMAS) if self.published else ())

    def intact(self, result: Result) -> bool:
        names = (name for names in result.files.values() for name in names)
        return not self._inspection.faults(name for name in names if not name.startswith(self.store.folder))

    def current(self, stage: str, keys: Mapping[str, str]) -> Results:
        """The stage's results that need no work: their key is unchanged and their files are sound."""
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
                in_order = sorted(made, key=lambda part: (part != WHOLE, int(part) if part.isdigit() else 0, part))
                self.manifest.stages[stage] = {part: made[part] for part in in_order}
            self._require_lease()
            write_next(self.root / DRAFTS, self.manifest)

    def stand(self, version: int) -> None:
        """The run has succeeded, and readers see `version`. Later runs go on from its inputs and settings."""
        if self.manifest != self.standing:
            self._require_lease()
            write_next(self.root / DRAFTS, replace(self.manifest, stands_at=version))

    def start_again_from(self, manifest: Manifest) -> None:
        """Forget the work under way, in favour of a version that is about to be published."""
        self._require_lease()
        write_next(self.root / DRAFTS, replace(manifest, stands_at=manifest.number))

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
