"""The file of decisions: TOML, with a table for each, in the order in which they were taken."""

import tomllib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wsc_spark.engine.workspace.location import Location
from wsc_spark.errors import InputError, UsageError

if TYPE_CHECKING:
    from wsc_spark.decisions.model import Decision

NAME = "decisions.toml"
_TABLE = "decision"
_LARGEST = 20_000_000  # bytes: some tens of thousands of decisions


@dataclass(frozen=True)
class DecisionFile:
    location: Location

    @classmethod
    def at(cls, address: str | Path) -> "DecisionFile":
        """One that a person names, and that must be there."""
        if not (location := Location.of(address)).entry():
            raise UsageError(f"{location}: there is no such file of decisions.")
        return cls(location)

    def read(self) -> list["Decision"]:
        """None, if there is no such file."""
        try:
            content = tomllib.loads(self._text())
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise InputError(f"{self.location} is not valid TOML: {error}") from error
        tables = content.pop(next((name for name in content if name.lower() == _TABLE), _TABLE), [])
        if content or not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
            raise InputError(f"{self.location} is no file of decisions: each should open with [[{_TABLE}]].")
        return [as_decision(table, f"{self.location}, decision {number}") for number, table in enumerate(tables, 1)]

    def add(self, decisions: Sequence["Decision"]) -> None:
        import tomlkit
        from tomlkit.items import Array

        tables = tomlkit.aot()
        for decision in decisions:
            table = tomlkit.table()
            for name, value in plain(decision).items():
                table[name] = value
                if isinstance(table[name], Array):
                    table[name].multiline(True)
            tables.append(table)
        text = self._text()
        heading = next(iter(tomllib.loads(text)), _TABLE)  # in the letter case that the file has
        if tables:
            self._write(f"{text.rstrip()}\n\n{tomlkit.dumps({heading: tables})}".lstrip())

    def add_from(self, address: str | Path) -> int:
        """Those of another file that this one lacks. Gives their number."""
        known = set(self.read())
        new = [decision for decision in DecisionFile.at(address).read() if decision not in known]
        self.add(new)
        return len(new)

    def remove(self, numbers: Collection[int]) -> None:
        """The first is number 1."""
        import tomlkit

        if unknown := [number for number in numbers if not 1 <= number <= len(self.read())]:
            raise UsageError(f"{self.location} has no decision {unknown[0]}. `wsc decide DIR` lists them.")
        document: Any = tomlkit.parse(self._text())
        for number in sorted(set(numbers), reverse=True):
            del document[next(iter(document))][number - 1]
        if not any(document.values()):
            document.remove(
                next(iter(document))
            )  # it would be written as an empty list, to which no table can be added
        self._write(tomlkit.dumps(document))

    def _text(self) -> str:
        if not (entry := self.location.entry()):
            return ""
        if entry.is_folder or (entry.size or 0) > _LARGEST:
            raise InputError(f"{self.location} is no file of decisions: it is a folder, or over {_LARGEST:,} bytes.")
        try:
            with self.location.open() as stream:
                return str(stream.read().decode("utf-8-sig"))
        except UnicodeDecodeError as error:
            raise InputError(f"{self.location} is not UTF-8 text. Save it as UTF-8.") from error

    def _write(self, text: str) -> None:
        """Hours of a person's work are in it, so a full disk must not cut it short."""
        try:
            tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            raise InputError(
                f"{self.location} cannot be added to: each decision should open with [[{_TABLE}]]."
            ) from error
        target = Location.of(self.location.address)  # it may be a link into a repository
        target.replace_content(text.encode(errors="replace"))


def as_decision(values: Mapping[str, Any], origin: str) -> "Decision":
    from pydantic import ValidationError  # slow to load, and most workspaces have no decisions

    from wsc_spark.decisions.model import Decision

    try:
        return Decision.model_validate({name.lower(): value for name, value in values.items()})
    except ValidationError as invalid:
        reasons = (
            f"{'.'.join(map(str, error['loc'][:1]))}: {error['msg'].removeprefix('Value error, ')}".lstrip(": ")
            for error in invalid.errors()
        )
        raise InputError(f"{origin}: {'; '.join(reasons)}.") from invalid


def plain(decision: "Decision") -> dict[str, Any]:
    return decision.model_dump(mode="json", exclude_defaults=True)
