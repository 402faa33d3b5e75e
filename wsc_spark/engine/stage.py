"""A stage, as it is declared once beside its code. Keys, resuming, `--until`, `--dry-run` and `status` follow from it.

A declaration is imported by every command, so it imports its stage's code only within its `make`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

import pyarrow as pa

from wsc_spark.engine.workspace.manifest import WHOLE, Manifest, Results, fingerprint
from wsc_spark.engine.workspace.tables import SCHEMAS, STAGE_ORDER, TABLES, Table

if TYPE_CHECKING:
    from wsc_spark.engine.work import Work

Keys = dict[str, str]  # by part: a year, a slice, a word, or WHOLE
Names = Sequence[str] | Callable[[Manifest], Sequence[str]]  # fixed, or depending on the settings


@dataclass(frozen=True, kw_only=True)
class Stage:
    name: str
    version: int  # raise it when the same input would give another output
    tables: Mapping[str, Table]
    # It gets the keys of the parts that are out of date. Whatever it yields is saved at once, for a run that is killed.
    make: Callable[["Work", Keys], Iterable[Results]] | None
    reads: Names = ()  # other stages
    settings: Sequence[str] = ()  # whole sections, or single settings such as "graph.max_list_terms"
    resources: Names = ()  # of the language
    # A stage that goes part by part has those of the first stage that it reads, unless `parts` gives others.
    part: Literal["year", "slice", "word"] | None = None
    parts: Callable[[Manifest], Mapping[str, object]] | None = None  # each part, and what it is made from
    also_depends_on: Callable[[Manifest], object] | None = None
    is_wanted: Callable[[Manifest], bool] = lambda _: True
    uses_spark: bool = True
    reported: Mapping[str, str] = field(default_factory=dict)  # counts to tell of, each with its noun in the singular

    def keys(self, manifest: Manifest) -> Keys:
        """For each part, a fingerprint of all that it depends on. An unchanged key means no work."""
        settings = self.settings_in(manifest).values()
        resources = [manifest.resources.get(name) for name in self.resources_in(manifest)]
        others = [self.also_depends_on(manifest)] if self.also_depends_on else []
        return {
            part: fingerprint(self.name, self.version, *settings, made_from, resources, *others)
            for part, made_from in self._parts(manifest).items()
        }

    def reads_in(self, manifest: Manifest) -> Sequence[str]:
        return self.reads(manifest) if callable(self.reads) else self.reads

    def resources_in(self, manifest: Manifest) -> Sequence[str]:
        return self.resources(manifest) if callable(self.resources) else self.resources

    def settings_in(self, manifest: Manifest) -> dict[str, Any]:
        values = {}
        for name in self.settings:
            section, _, key = name.partition(".")
            values[name] = manifest.settings.get(section, {}).get(key) if key else manifest.settings.get(section)
        return values

    def _parts(self, manifest: Manifest) -> Mapping[str, object]:
        if self.parts:
            return self.parts(manifest)
        read = [manifest.results(stage) for stage in self.reads_in(manifest)]
        if self.part:
            return {part: result.key for part, result in read[0].items()}
        return {WHOLE: [result.key for results in read for result in results.values()]}


STAGES: dict[str, Stage] = {}  # in the order in which they run


def add_stages(*stages: Stage) -> None:
    for stage in stages:
        STAGES[stage.name] = stage
        STAGE_ORDER.append(stage.name)
        add_tables(stage.tables)


def add_tables(tables: Mapping[str, Table]) -> None:
    TABLES.update(tables)
    SCHEMAS.update({name: pa.schema(table.columns) for name, table in tables.items()})


def wanted_stages(manifest: Manifest, until: str | None = None) -> list[Stage]:
    """Those that a workspace with these settings has, up to and with `until`."""
    stages = list(STAGES.values())
    end = list(STAGES).index(until) + 1 if until else None
    return [stage for stage in stages[:end] if stage.is_wanted(manifest)]
