"""What a command asks for, and the settings that this comes to in a workspace that has some already."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from wsc_spark.engine.workspace.manifest import Manifest
from wsc_spark.errors import UsageError
from wsc_spark.settings import Settings, chosen_in, flatten_settings, load_settings, read_given, suggestion

# Spark's may hold credentials, and tracing's are kept with the traced words.
_NOT_KEPT = ("spark.", "trace.")


@dataclass(frozen=True)
class Request:
    inputs: Sequence[str] = ()  # as they were typed. None at all repeats the workspace's.
    add: bool = False  # them to the workspace's
    replace: bool = False  # the workspace's with them, whatever that removes
    given: Mapping[str, Any] = field(default_factory=dict)  # settings by their dotted names, and the `preset`
    reset: bool = False  # forget all that earlier runs were given
    unset: Sequence[str] = ()  # or only these
    needed: Mapping[str, Any] = field(default_factory=dict)  # settings that this command needs, and no later one
    verify: bool = False  # read every file of the workspace, to find damage that leaves no other sign

    def chosen(self, before: Manifest | None) -> dict[str, Any]:
        """All that has been given, now or before. The preset supplies the rest."""
        earlier = {} if self.reset or not before else chosen_in(vars(before))
        kept = {name: value for name, value in earlier.items() if name not in self.unset}
        now = {name: value for name, value in self.given.items() if not name.startswith(_NOT_KEPT)}
        return dict(sorted(({"preset": "default"} | kept | now).items()))

    def settings(self, chosen: Mapping[str, Any]) -> Settings:
        values = {**chosen, **self.given, **self.needed}
        return load_settings(values.pop("preset"), values=values)


def requested_settings(
    preset: str | None = None,
    config: Path | None = None,
    assignments: Sequence[str] = (),
    values: Mapping[str, Any] = {},
    reset: bool = False,
    unset: Sequence[str] = (),
) -> dict[str, Any]:
    """The fields of a Request that are about settings. Every mistake in them is found here, before any work."""
    known = [name for name, _ in flatten_settings(Settings().model_dump()) if not name.startswith(_NOT_KEPT)]
    unset = [name.strip().lower() for name in unset]
    if unknown := [name for name in unset if name not in known]:
        raise UsageError(f"--unset: no setting {unknown[0]} is kept in a workspace{suggestion(unknown[0], known)}")
    given, repeats_a_run = read_given(preset, config, assignments, values)
    return {"given": given, "reset": reset or repeats_a_run, "unset": unset}


def changed_settings(before: Manifest, now: Manifest) -> dict[str, dict[str, Any]]:
    """Each with what it `was` and `is`."""

    def in_force(manifest: Manifest) -> dict[str, Any]:
        keep_hours = chosen_in(vars(manifest)).get("workspace.keep_hours", Settings().workspace.keep_hours)
        return {
            "preset": manifest.preset,
            **dict(flatten_settings(manifest.settings)),
            "workspace.keep_hours": keep_hours,
        }

    old, new = in_force(before), in_force(now)
    return {name: {"was": old[name], "is": value} for name, value in new.items() if old.get(name, value) != value}


def kept_lines(chosen: Mapping[str, Any], given: Mapping[str, Any]) -> Iterator[str]:
    kept = {
        name: value for name, value in chosen.items() if name not in given and (name, value) != ("preset", "default")
    }
    if kept:
        named = ", ".join(f"{name}={_format_value(value)}" for name, value in kept.items())
        yield f"Settings kept from earlier runs: {named} (--unset NAME or --reset drops them)"


def settings_lines(changed: Mapping[str, Mapping[str, Any]]) -> Iterator[str]:
    if changed:
        told = (
            f"{name} was {_format_value(value['was'])} and is {_format_value(value['is'])}"
            for name, value in changed.items()
        )
        yield f"Settings changed: {'; '.join(told)}"


def _format_value(value: object) -> str:
    if isinstance(value, list):
        return ",".join(value) or "none"
    return str(value).lower() if isinstance(value, bool) else f"{value:g}" if isinstance(value, float) else str(value)
