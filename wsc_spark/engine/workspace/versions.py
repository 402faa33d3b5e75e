"""A workspace's versions: which are kept, and for how long. A pinned one is kept for good."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from wsc_spark.engine.workspace.location import Location
from wsc_spark.engine.workspace.manifest import MANIFESTS, Manifest, manifest_numbers, read_manifest
from wsc_spark.engine.workspace.notes import read_note, write_note
from wsc_spark.errors import UsageError

_PINS = "pins"


@dataclass(frozen=True)
class Version:
    number: int
    manifest: Manifest | None  # None if it is damaged
    superseded: datetime | None  # when the next version was published
    pin: str | None  # the pin's note, which may be empty

    def kept_until(self, keep_hours: float) -> datetime | None:
        """None if there is no end to it."""
        return None if self.pin is not None or not self.superseded else self.superseded + timedelta(hours=keep_hours)

    def is_kept(self, keep_hours: float) -> bool:
        return not (end := self.kept_until(keep_hours)) or end > datetime.now(UTC)


def versions(root: Location, kept_for: float | None = None) -> Iterator[Version]:
    """The newest first. With `kept_for` hours, only those that are to be kept, and no other's manifest is read."""
    pins, superseded = _pins(root), None
    for number in manifest_numbers(root / MANIFESTS):
        if kept_for is None or Version(number, None, superseded, pins.get(number)).is_kept(kept_for):
            manifest = read_manifest(root / MANIFESTS, number)
            yield Version(number, manifest, superseded, pins.get(number))
            superseded = datetime.fromisoformat(manifest.written) if manifest else superseded


def pin(root: Location, number: int, note: str) -> None:
    write_note(_pin_file(root, number), {"note": note})


def unpin(root: Location, number: int) -> None:
    if not _pin_file(root, number).entry():
        raise UsageError(f"version {number} of {root} is not pinned.")
    _pin_file(root, number).remove()


def _pins(root: Location) -> dict[int, str]:
    """A pin holds by its file's name, even if its note cannot be read."""
    entries = (entry for entry in (root / _PINS).entries() if re.fullmatch(r"\d{6}\.json", entry.name))
    return {int(entry.name[:6]): str(read_note(entry.location).get("note", "")) for entry in entries}


def _pin_file(root: Location, number: int) -> Location:
    return root / _PINS / f"{number:06}.json"
